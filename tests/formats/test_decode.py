import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.base.decode import decode
from formats.base.errors import UnreadableFile
from formats.quiz_reader import is_quiz_file

TEXT = "Kafé “Senja” buka pukul 7–9. Harganya €2.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_in_each_encoding(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT


@given(st.text(st.characters(min_codepoint=32, exclude_categories=["Cs", "Cf"])))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "content",
    [TEXT.encode("utf-16-le"), TEXT.encode() + b"\xe9", bytes(range(256)) * 4],
    ids=["utf-16 with no mark", "two encodings", "binary"],
)
def test_what_would_have_to_be_guessed_is_refused(content):
    with pytest.raises(UnreadableFile):
        decode(content)


@pytest.mark.parametrize("padding", range(3))
def test_a_long_quiz_is_known_wherever_its_characters_fall(tmp_path, padding):
    file = tmp_path / "kuis.xml"
    file.write_text(f"<quiz>{' ' * padding}{'”' * 30_000}</quiz>", encoding="utf-8")
    assert is_quiz_file(file)
