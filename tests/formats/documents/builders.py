"""Small documents around a piece of XML or of a PDF's drawing."""

import docx
import openpyxl
import pptx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.oxml import parse_xml as parse_slide

from tests.formats.documents.samples import saved

WORD = nsdecls("w", "m")
SLIDE = nsdecls("a", "m") + ' xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main"'
ALTERNATIVES = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(*paragraphs, edit=None, **notes):
    """Each paragraph is the XML of its content, and so is a `footnote` or an `endnote`."""
    document = docx.Document()
    for content in paragraphs:
        document.element.body.insert(-1, parse_xml(f"<w:p {WORD}>{content}</w:p>"))
    for kind, content in notes.items():
        note = f'<w:{kind}s {WORD}><w:{kind} w:id="2"><w:p>{content}</w:p></w:{kind}></w:{kind}s>'
        content_type = getattr(CONTENT_TYPE, f"WML_{kind.upper()}S")
        part = Part(
            PackURI(f"/word/{kind}s.xml"), content_type, note.encode(), document.part.package
        )
        document.part.relate_to(part, getattr(RELATIONSHIP_TYPE, f"{kind.upper()}S"))
    if edit:
        edit(document)
    return saved(document)


def word_table(rows, merges=()):
    return word(
        edit=lambda document: fill(document.add_table(len(rows), len(rows[0])), rows, merges)
    )


def fill(table, rows, merges):
    for top, left, bottom, right in merges:
        table.cell(top, left).merge(table.cell(bottom, right))
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            if text:
                table.cell(y, x).text = text


def slide_run(text, style=""):
    return f"<a:r><a:rPr {style}/><a:t>{text}</a:t></a:r>"


def slide(content, title=slide_run("Judul")):  # noqa: B008
    """The text stands in the wrapper that PowerPoint puts around a shape with an equation."""
    deck = pptx.Presentation()
    page = deck.slides.add_slide(deck.slide_layouts[1])
    for shape, xml in zip(page.placeholders, (title, content), strict=True):
        shape.element.txBody.append(parse_slide(f"<a:p {SLIDE}>{xml}</a:p>"))
    wrapper = parse_slide(f"<mc:AlternateContent {ALTERNATIVES}><mc:Choice/></mc:AlternateContent>")
    shape.element.addprevious(wrapper)
    wrapper[0].append(shape.element)
    return saved(deck)


def slide_table(rows, merges=()):
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    fill(shapes.add_table(len(rows), len(rows[0]), 0, 0, 9_000_000, 900_000).table, rows, merges)
    return saved(deck)


def sheet(rows, merges=(), **fonts):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([cell or None for cell in row])
    for top, left, bottom, right in merges:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    for place, font in fonts.items():
        book.active[place].font = font
    return saved(book)


def raw_pdf(drawing, letters=(), annotation=""):
    """One page. In the font /A, the codes from “a” on draw these letters, and /F is Helvetica."""
    codes = "".join(
        f"<{code:02x}> <{text.encode('utf-16-be').hex()}>\n"
        for code, text in enumerate(letters, 97)
    )
    cmap = f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange\n{len(letters)} "
    font = "<</Type/Font/Subtype/Type1/BaseFont/{}>>"
    arabic = font.format(f"Naskh/ToUnicode 5 0 R/FirstChar 32/LastChar 131/Widths[{'500 ' * 100}]")
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Annots[{annotation}]"
        f"/Resources<</Font<</F {font.format('Helvetica')}/A {arabic}>>>>>>",
        *(
            f"<</Length {len(content)}>>\nstream\n{content}\nendstream"
            for content in (drawing, f"{cmap}beginbfchar\n{codes}endbfchar endcmap")
        ),
    ]
    file, offsets = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        offsets += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    index = f"xref\n0 6\n0000000000 65535 f \n{offsets}trailer\n<</Size 6/Root 1 0 R>>\n"
    return f"{file}{index}startxref\n{len(file)}\n%%EOF\n".encode()
