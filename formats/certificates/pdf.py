"""Draw a certificate as a PDF: one page of A4, on its side."""

import io
import logging
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import cast

import segno
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import override
from fpdf import FPDF

from formats.certificates.fonts import LATIN, fonts_for, printable

# It names each table of a font that it leaves out.
logging.getLogger("fontTools.subset").setLevel(logging.ERROR)

# In millimetres.
WIDTH, HEIGHT, MARGIN = 297, 210, 28
QR_SIDE = 28
INK, MUTED, GREEN, GOLD = "#1d2623", "#56615d", "#0b6b5d", "#b98d2f"
LINE_HEIGHT = 1.35


@dataclass(frozen=True)
class CertificateText:
    name: str
    course: str
    school: str
    signer: str
    signer_title: str
    number: str
    issued_on: date
    url: str
    language: str


@dataclass(frozen=True)
class _Box:
    top: float
    height: float
    left: float = MARGIN
    width: float = WIDTH - 2 * MARGIN


@lru_cache(maxsize=32)
def certificate_pdf(text: CertificateText, logo: bytes | None = None) -> bytes:
    """The PDF. Check the name with `missing_characters` first.

    The latest are kept, since anyone may ask for one, and one with the CJK font takes a second.
    """
    with override(text.language):
        return _draw(text, logo)


def _draw(text: CertificateText, logo: bytes | None) -> bytes:
    page = _Page()
    page.set_title(f"{_('Certificate')} {text.number}")
    page.set_lang(text.language)
    page.set_author(text.school)
    page.frame()
    if logo:
        page.image(io.BytesIO(logo), (WIDTH - 60) / 2, 21, 60, 18, keep_aspect_ratio=True)
    page.fit(text.school, _Box(41 if logo else 32, 11), 16, GREEN)
    page.set_char_spacing(3)
    page.fit(_("Certificate of completion").upper(), _Box(54, 16), 27, INK)
    page.set_char_spacing(0)
    page.fit(_("is awarded to"), _Box(73, 8), 12, MUTED)
    page.fit(text.name, _Box(82, 27), 40, GREEN)
    page.rule(_Box(111, 0, (WIDTH - 130) / 2, 130), GOLD)
    page.fit(_("for completing the course"), _Box(115, 8), 12, MUTED)
    page.fit(text.course, _Box(123, 20), 22, INK)
    _draw_foot(page, text)
    return bytes(page.output())


def _draw_foot(page: "_Page", text: CertificateText) -> None:
    """The date on the left, the QR code in the middle, and the signer on the right."""
    sides = [
        (MARGIN, date_format(text.issued_on, "j F Y"), _("Date of issue")),
        (WIDTH - MARGIN - 80, text.signer or text.school, text.signer_title),
    ]
    for left, above, below in sides:
        page.fit(above, _Box(158, 11, left, 80), 14, INK)
        page.rule(_Box(170, 0, left + 5, 70), MUTED)
        page.fit(below, _Box(171, 8, left, 80), 10, MUTED)
    segno.make_qr(text.url, error="m").save(code := io.BytesIO(), kind="png", scale=12, border=0)
    page.image(code, (WIDTH - QR_SIDE) / 2, 150, QR_SIDE, link=text.url, alt_text=text.url)
    page.fit(f"{_('Certificate number')} {text.number}", _Box(181, 6), 10, INK)
    page.fit(text.url, _Box(187, 5), 8, MUTED)


class _Page(FPDF):
    def __init__(self) -> None:
        super().__init__(orientation="landscape", format="A4")
        self.alias_nb_pages("")  # or "{nb}" in a name would become the number of pages
        self.set_auto_page_break(False)
        self.add_page()
        self.add_font(fname=LATIN)
        self.set_font(LATIN.stem)
        self.set_text_shaping(True)

    def frame(self) -> None:
        for inset, thickness, colour in ((9, 2.2, GREEN), (13, 0.4, GOLD)):
            with self.local_context(draw_color=colour, line_width=thickness):
                self.rect(inset, inset, WIDTH - 2 * inset, HEIGHT - 2 * inset)
        with self.local_context(fill_color=GOLD):
            for x, across in ((13, 12), (WIDTH - 13, -12)):
                for y, down in ((13, 12), (HEIGHT - 13, -12)):
                    self.polygon([(x, y), (x + across, y), (x, y + down)], style="F")

    def rule(self, box: _Box, colour: str) -> None:
        with self.local_context(draw_color=colour, line_width=0.3):
            self.line(box.left, box.top, box.left + box.width, box.top)

    def fit(self, text: str, box: _Box, size: float, colour: str) -> None:
        """Centre text in a box, at the largest size up to `size` at which all its lines fit."""
        if not (text := printable(text)):
            return
        self._add_fonts(text)
        self.set_text_color(colour)
        while True:
            self.set_font_size(size)
            line = self.font_size * LINE_HEIGHT
            measured = self.multi_cell(box.width, line, text, dry_run=True, output="HEIGHT")
            height = cast(float, measured)
            if height <= box.height:
                break
            size *= 0.9
        self.set_xy(box.left, box.top + (box.height - height) / 2)
        with self.local_context():  # or a fallback font would stay in use
            self.multi_cell(box.width, line, text, align="C")

    def _add_fonts(self, text: str) -> None:
        """Load only the fonts that the text needs: the CJK one alone has 16 MB."""
        fonts = fonts_for(text)
        for font in fonts:
            if font.stem.lower() not in self.fonts:
                self.add_font(fname=font)
        self.set_fallback_fonts([font.stem for font in fonts])
