import io

import pytest
from PIL import Image

from formats.documents.converted import PictureStore


@pytest.mark.parametrize(
    ("kind", "side", "is_kept"), [("PNG", 7999, False), ("TIFF", 7999, False), ("TIFF", 99, True)]
)
def test_a_documents_picture_has_the_limit_of_an_uploaded_one(kind, side, is_kept, tmp_path):
    Image.new("1", (side, side)).save(content := io.BytesIO(), kind)
    store = PictureStore(tmp_path)

    assert (bool(store.keep(content.getvalue())), store.lost) == (is_kept, int(not is_kept))
