from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.markup.document import Document
from content.markup.passages import group_passages
from content.markup.render import render_lesson
from text.clean import clean

MARKDOWN = ["\n", "\n\n", "# ", "- ", "1. ", "> ", "    ", "```", "$$", "::: tip ", ":::", "**"]
MARKDOWN += ["|a|b|\n|-|-:|\n", "Kopi enak. ", "Ini teh! ", "[", "![", "](x)", "<b>", "</b>"]
MARKDOWN += ["<br>", "<!--", "-->", "<script>", "<img src=x onerror=y>", "&#10;", "&#12;", "$x$"]
MARKDOWN += ["<http://a.example/%00>", "http://a.example/%1b ", "e\u0301", *"`*_|$\\"]
MARKDOWN += ["\n<table><tr><th>a", "<tr><td>", "</table>\n"]
MARKDOWN += ["~~", "<del>", "</del>", "<sup>", "</sup>", "[^1]", "\n[^1]: ", "\\(", "\\)", "<pre>"]
MARKDOWN += ["<td rowspan=2 colspan=2>", "<li>", "</pre>", "<math>", "</math>", "سلام"]
lessons = st.lists(st.sampled_from(MARKDOWN) | st.text(max_size=3), max_size=30).map("".join)


class Page(HTMLParser):
    def __init__(self, document):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(render_lesson(document, {}, lambda link: None))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def pieces(document):
    return [piece for section in document.sections for piece in section.pieces]


@settings(max_examples=200)
@given(lessons)
def test_every_piece_is_storable_and_has_its_anchor_on_an_inert_page(body):
    document = Document(clean(body))
    page = Page(document)
    ids = [value for name, value in page.attributes if name == "id"]
    assert set(ids) >= {each.anchor for each in [*pieces(document), *document.headings]}
    assert len(set(ids)) == len(ids)
    assert not {"\0", "\x01", "\x02", "\x1b"} & set("".join(each.text for each in pieces(document)))
    assert not page.tags & {"script", "img"}
    assert not {name for name, _ in page.attributes} & {"onerror", "style", "src"}


@given(
    st.lists(st.sampled_from(["Kopi", ". ", " ", "**", "_", "`x` ", "\n", "\n\n- ", "<b>", "?"]))
)
def test_no_word_is_lost_from_the_page_or_the_index(parts):
    document = Document("Kopi " + "".join(parts) + " Kopi")
    words = parts.count("Kopi") + 2
    assert Page(document).text.count("Kopi") == words
    assert sum(each.text.count("Kopi") for each in pieces(document)) == words


@settings(max_examples=25)
@given(st.lists(st.integers(1, 200), max_size=12))
def test_passages_hold_every_piece_once(sizes):
    whole = pieces(Document("\n\n".join("Kata " * size for size in sizes)))
    assert [piece for passage in group_passages(whole) for piece in passage] == whole


@pytest.mark.parametrize(
    ("body", "texts"),
    [
        ("**Satu. Dua** tiga.", ["Satu.", "Dua tiga."]),
        ("| Nama | Arti |\n|-|-|\n| CPC | Per klik |", ["Nama: CPC; Arti: Per klik"]),
        ("Contoh:\n```py\na = 1\n\nb = 2\n```", ["Contoh:", "a = 1\n\nb = 2"]),
        ("Satu.\n<!-- kunci:\n\nB -->\nDua <!-- C -->.", ["Satu.", "Dua ."]),
        ("Dari $5 ke $10.", ["Dari $5 ke $10."]),
    ],
)
def test_lesson_is_cut_into_quotable_pieces(body, texts):
    assert [each.text for each in pieces(Document(body))] == texts


def test_anchor_survives_edits_around_its_sentence():
    assert pieces(Document("Tetap."))[0].anchor == pieces(Document("Baru. Tetap."))[1].anchor


def test_a_table_written_in_html_is_quoted_by_the_row():
    document = Document(
        '<table class="x">\n  <thead><tr><th>Tipe</th><th>Urut</th></tr></thead>\n\n'
        "  <tr>\n    <td><code>set</code></td>\n    <td>tidak</td>\n  </tr>\n</table>\nSelesai."
    )

    pieces = [each.text for each in document.sections[0].pieces]
    assert pieces == ["Tipe: set; Urut: tidak", "Selesai."]
    assert {"table", "th", "td"} <= Page(document).tags
