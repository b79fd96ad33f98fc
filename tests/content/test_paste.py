from html import escape

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from content.markup.document import Document
from content.markup.paste import convert_paste
from content.markup.render import render_lesson
from tests.content.clipboards import GOOGLE_DOCS, MARKDOWN, WORD, WORD_ONLINE


def as_read(html):
    """What a student is shown of a paste."""
    page = render_lesson(Document(convert_paste(html).markdown), {}, lambda link: link)
    return BeautifulSoup(page, "html.parser")


@pytest.mark.parametrize("html", [WORD, WORD_ONLINE, GOOGLE_DOCS], ids=["word", "online", "docs"])
def test_headings_lists_bold_tables_and_links_are_kept(html):
    assert convert_paste(html).markdown == MARKDOWN


def test_list_that_goes_on_after_a_paragraph_keeps_its_numbers():
    item = "<p style='mso-list:l0 level1'><span style='mso-list:Ignore'>{}.</span>{}</p>"
    html = item.format(1, "Satu") + "<p>Sela</p>" + item.format(2, "Dua")
    assert convert_paste(html).markdown == "1. Satu\n\nSela\n\n2. Dua"


def test_merged_cells_leave_the_others_in_their_columns():
    rows = ["<td>A<td>B<td>C", "<td rowspan=2>a<td colspan=2>E|e", "<td>F<td><p>G</p><p>H</p>"]
    lesson = convert_paste(f"<table><tr>{'<tr>'.join(rows)}</table>").markdown
    said = [piece.text for piece in Document(lesson).sections[0].pieces]
    assert said == ["A: a; B / C: E|e", "A: a; B: F; C: G H"]


def test_line_break_in_a_cell_or_a_paragraph_keeps_words_apart():
    page = as_read("<p>a<br>b</p><table><tr><td>c<br>d</td></tr></table>")
    assert page.get_text().split() == ["a", "b", "c", "d"]
    assert page.p.br


def test_bold_that_touches_a_word_stays_bold():
    assert as_read("<p><b>Catatan:</b>baca</p>").find(["b", "strong"]).get_text() == "Catatan:"


def test_code_is_kept_as_typed():
    assert as_read("<pre>if a_b * 2:\n    x[0]</pre>").pre.get_text().strip() == (
        "if a_b * 2:\n    x[0]"
    )


pieces = st.sampled_from([*"ab1 *_`[]()<>#-+.|\\~$&!:=", "1. ", "<b>", "&amp;", "---", "$5"])
texts = st.lists(pieces, min_size=1, max_size=8).map("".join)
places = st.sampled_from(
    ["<p>{}</p>", "<div>{}</div>", "<ul><li>{}</ul>", "<h2>{}</h2>", "<table><td>{}</table>"]
)


@given(places, texts)
def test_text_that_looks_like_markdown_stays_text(place, text):
    assert as_read(place.format(escape(text))).get_text().split() == text.split()
