"""Pasting into the editor."""

import pytest

from content.markup.paste import MAX_DEPTH, MAX_TAGS


def paste(client, html):
    return client.post("/admin/markdown/paste/", {"html": html}).json()


def test_nothing_that_runs_or_fetches_is_kept(editor):
    html = """<p onclick="x()">Teks <a href="javascript:x()">ini</a></p><script>x()</script>
        <img src="file:///C:/Temp/clip_image001.png"><img src="https://example.com/a.png">"""
    answer = paste(editor, html)
    assert answer["markdown"] == "Teks ini"
    assert answer["note"].startswith("2 pictures did not come along")


@pytest.mark.parametrize(
    "html", ["<div>" * (MAX_DEPTH + 1), "<br>" * (MAX_TAGS + 1), "<sub>" * 5000 + "a"], ids=len
)
def test_too_much_is_refused_with_advice(editor, html):
    assert "smaller parts" in paste(editor, html)["error"]
