"""Documents as a course team makes them, written on the spot."""

import io
from datetime import datetime

import docx
import openpyxl
import pptx
from docx.oxml import parse_xml
from docx.shared import Pt
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

CAPTIONS = """1
00:00:01,000 --> 00:00:04,000
Halo semua, selamat datang
di kelas foto produk.

2
00:01:05,500 --> 00:01:09,000
<i>Reflektor</i> dipakai untuk

3
00:01:09,000 --> 00:01:12,000
memantulkan cahaya jendela.
"""
VIDEO = "https://youtu.be/abcdefghijk"


def photo(kind="PNG"):
    content = io.BytesIO()
    Image.new("RGB", (120, 80), "teal").save(content, kind)
    content.seek(0)
    return content


def saved(document):
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


class Sheet(Canvas):
    """A PDF page that is written from its top."""

    def put(self, x, y, lines, size=11, font="Helvetica"):
        self.setFont(font, size)
        for number, line in enumerate(lines.split("\n")):
            self.drawString(x, A4[1] - y - number * size * 1.25, line)

    def table(self, y, rows, ruled=True):
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                self.put(76 + column * 130, y + 14 + number * 20, cell)
        if ruled:
            lefts = [72 + 130 * each for each in range(len(rows[0]) + 1)]
            self.grid(lefts, [A4[1] - y - 20 * each for each in range(len(rows) + 1)])

    def picture(self, x, y, width, height):
        self.drawImage(ImageReader(photo()), x, A4[1] - y - height, width, height)


def pdf(*pages, **options):
    """Each page is a text, or a function that draws on a `Sheet`."""
    content = io.BytesIO()
    sheet = Sheet(content, A4, invariant=True, **options)
    for page in pages:
        page(sheet) if callable(page) else sheet.put(72, 200, page)
        sheet.showPage()
    sheet.save()
    return content.getvalue()


def handout():
    document = docx.Document()
    document.add_paragraph("Lembaga Kursus Contoh")
    document.add_heading("Modul Harga Jual", 0)
    document.add_paragraph().add_run("A. Titik Impas").bold = True
    document.add_paragraph("Titik impas tercapai saat pendapatan sama dengan total biaya.")
    document.add_paragraph("Hitung biaya tetap.", "List Number")
    document.add_picture(photo("BMP"))
    document.add_paragraph("Bagi dengan margin.", "List Number")
    document.add_paragraph("Bulatkan ke atas.", "List Bullet 2")
    hidden = document.add_paragraph("# bukan *judul* <b>").add_run(" Kunci jawaban: B")
    hidden.font.hidden = True
    math = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    above, below = (f"<m:r><m:t>{each}</m:t></m:r>" for each in ("F", "P-V"))
    fraction = f"<m:oMath {math}><m:f><m:num>{above}</m:num><m:den>{below}</m:den></m:f></m:oMath>"
    document.add_paragraph("BEP = ")._p.append(parse_xml(fraction))
    for line in ("if laba > 0:", "    print(laba)"):
        document.add_paragraph().add_run(line).font.name = "Consolas"
    document.add_paragraph().add_run("Selamat mencoba").font.size = Pt(20)
    return saved(document)


def slides():
    deck = pptx.Presentation()
    cover, hidden, listed, charted = (
        deck.slides.add_slide(deck.slide_layouts[n]) for n in (0, 1, 1, 6)
    )
    cover.shapes.title.text = "Kemasan Produk"
    hidden.shapes.title.text = "Kunci jawaban"
    hidden.element.set("show", "0")
    listed.shapes.title.text = "Bahan kemasan"
    listed.placeholders[1].text = "Kertas kraft\nTahan minyak"
    listed.placeholders[1].text_frame.paragraphs[1].level = 1
    listed.notes_slide.notes_text_frame.text = "Aluminium foil menjaga aroma kopi enam bulan.\n:::"
    data = CategoryChartData()
    data.categories = ["Mei", "Juni"]
    data.add_series("Pesanan", (12, 30.5))
    area = Inches(1), Inches(2), Inches(6), Inches(4)
    charted.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *area, data)
    for top, text, size in ((6.5, "Sumber: kasir.", 12), (0.5, "Penjualan", 40)):
        box = charted.shapes.add_textbox(Inches(1), Inches(top), Inches(6), Inches(0.8))
        box.text = text
        box.text_frame.paragraphs[0].runs[0].font.size = Pt(size)
    return saved(deck)


def workbook():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Ongkir"
    sheet.append(["Tarif yang berlaku untuk semua kurir"])
    sheet.append(["Pulau", "Kota", "Ongkos kirim", "Diskon", "Sejak", "Catatan"])
    sheet.append(["Sulawesi", "Makassar", 42500, 0.125, datetime(2027, 5, 1), "rahasia"])  # noqa: DTZ001
    sheet.append([None, "Palu | Donggala", 1250000.5, 0.1, "=E3+1"])
    sheet.merge_cells("A3:A4")
    sheet.column_dimensions["F"].hidden = True
    for row in (3, 4):
        sheet.cell(row, 3).number_format, sheet.cell(row, 4).number_format = '"Rp"#,##0', "0.0%"
    book.create_sheet("Nilai").sheet_state = "hidden"
    return saved(book)
