"""Take a page's lines, ruled tables and pictures out of PDFium."""

import ctypes
import hashlib
import re
from collections.abc import Iterator
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from content.pictures import MAX_PIXELS, PHONE
from formats.documents import marks
from formats.documents.blocks import MARKER
from formats.documents.converted import PictureStore
from formats.documents.layout import Box, bounds_of
from formats.documents.pdf.content import Figure, Line, PdfPage, PdfTable, group_rows, join_words
from formats.documents.pdf.letters import PageFrame, read_letters, usual_turns
from formats.documents.pdf.right_to_left import SCRIPT, GlyphReader, is_illegible
from formats.documents.pdf.tables import ruled_tables
from formats.documents.pdf.words import read_words

# In points.
SMALLEST_PICTURE = 24
SMALLEST_DRAWING = 70
THICKEST_RULE = 3.5
# A page with more is a map or a plot, where looking for tables would take minutes.
MOST_PATHS = 3000

# A word with a private character is spelled by its font, so it can't be compared.
_WITH_SYMBOL = re.compile(r"(?<!\w)\w*+[\uf020-\uf0ff]\w*")
_STRIKING = (pdfium.FPDF_ANNOT_STRIKEOUT, pdfium.FPDF_ANNOT_LINE, pdfium.FPDF_ANNOT_INK)


def read_page(source: Any, number: int, glyphs: GlyphReader) -> PdfPage:
    text = source.get_textpage()
    frame = PageFrame(source.get_bbox(), usual_turns(text.raw))
    sheet = frame.box(*frame.bounds)
    raw_text = _WITH_SYMBOL.sub(" ", text.get_text_range())
    page = PdfPage(number, sheet.width, sheet.height, frame.turns, raw_text=raw_text)
    paths = list(source.get_objects([pdfium.FPDF_PAGEOBJ_PATH]))[:MOST_PATHS]
    shapes = [frame.box(*_bounds(path)) for path in paths]
    rules = [rule for path in paths for rule in _rules(path, frame)]
    is_leftward = SCRIPT.search(page.raw_text)
    letters = glyphs.letters(number, frame) if is_leftward else read_letters(text.raw, frame)
    words, strikes = read_words(letters, [*rules, *_strike_outs(source, frame)])
    text.close()
    words = [word for word in words if sheet.contains(word)]
    words = _without_illegible(words, page) if is_leftward else words
    _add_links(source, frame, words)
    tables = ruled_tables([rule for rule in rules if rule not in strikes], words)
    loose = [word for word in words if not any(table.contains(word) for table in tables)]
    lines = _lines(loose)
    _add_drawn_bullets(lines, shapes)
    page.boxes += [*lines, *tables, *_pictures(source, frame)]
    page.boxes += _drawings(shapes, page, tables)
    return page


def save_figures(source: Any, page: PdfPage, pictures: PictureStore) -> None:
    images = list(source.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    for figure in (box for box in page.boxes if isinstance(box, Figure)):
        try:
            if figure.index is None or page.turns:
                bitmap = _render_area(source, page, figure)
            else:
                bitmap = _extract_image(images[figure.index])
            figure.name = pictures.keep_image(bitmap.to_pil())
        except pypdfium2.PdfiumError:
            pictures.lost += 1


def _extract_image(image: Any) -> Any:
    width, height = image.get_px_size()
    if width * height > MAX_PIXELS:
        raise pypdfium2.PdfiumError("too many pixels")
    return image.get_bitmap(render=True)


def _render_area(source: Any, page: PdfPage, box: Box) -> Any:
    margins = box.left, page.height - box.bottom, page.width - box.right, box.top
    return source.render(
        scale=min(2.5, PHONE[0] / max(box.width, 1), PHONE[1] / max(box.height, 1)),
        rotation=(page.turns * 90 - source.get_rotation()) % 360,
        crop=[max(0, margin - 4) for margin in margins],
    )


def _without_illegible(words: list[Line], page: PdfPage) -> list[Line]:
    """Put a picture in the place of right-to-left text that can't be spelled out."""
    gone: set[Line] = set()
    for row in group_rows(words):
        if is_illegible("".join(word.text for word in row)):
            foreign = [word for word in row if SCRIPT.search(word.text) or "\ufffd" in word.text]
            page.boxes.append(Figure(**bounds_of(foreign), digest=f"text {page.number}"))
            page.has_illegible = True
            gone.update(foreign)
    return [word for word in words if word not in gone]


def _strike_outs(source: Any, frame: PageFrame) -> Iterator[Box]:
    """The lines that were drawn over the page afterwards, as annotations."""
    corners, area = pdfium.FS_QUADPOINTSF(), pdfium.FS_RECTF()
    for index in range(min(pdfium.FPDFPage_GetAnnotCount(source), MOST_PATHS)):
        note = pdfium.FPDFPage_GetAnnot(source, index)
        kind, boxes = pdfium.FPDFAnnot_GetSubtype(note), []
        if kind == pdfium.FPDF_ANNOT_STRIKEOUT:
            for quad in range(min(pdfium.FPDFAnnot_CountAttachmentPoints(note), MOST_PATHS)):
                pdfium.FPDFAnnot_GetAttachmentPoints(note, quad, corners)
                xs, ys = ([getattr(corners, f"{axis}{n}") for n in "1234"] for axis in "xy")
                boxes.append(frame.box(min(xs), min(ys), max(xs), max(ys)))
        if kind in _STRIKING and not boxes and pdfium.FPDFAnnot_GetRect(note, area):
            box = frame.box(area.left, area.bottom, area.right, area.top)
            # A taller stroke of the pen may as well circle the text.
            boxes += [box] * (kind == pdfium.FPDF_ANNOT_STRIKEOUT or box.height < 8)
        pdfium.FPDFPage_CloseAnnot(note)
        for box in boxes:
            middle = (box.top + box.bottom) / 2
            yield Box(left=box.left, top=middle, right=box.right, bottom=middle)


def _lines(words: list[Line]) -> list[Line]:
    groups: list[list[Line]] = []
    for index, word in enumerate(words):
        is_stretched = any(_are_evenly_spaced(words[index - n : index - n + 3]) for n in (1, 2))
        if groups and _follows(groups[-1], word, is_stretched):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [join_words(group) for group in groups]


def _are_evenly_spaced(words: list[Line]) -> bool:
    """Whether three words are spaced as in a justified line, whose spaces may exceed a gutter."""
    if len(words) < 3 or not any(word.text[0].islower() for word in words):
        return False
    one, two, three = words
    return abs((two.left - one.right) - (three.left - two.right)) < 0.04 * two.size


def _follows(line: list[Line], word: Line, is_stretched: bool) -> bool:
    last = line[-1]
    size = max(last.size, word.size)
    if len(line) == 1 and last.text == "o" and last.is_code and not word.is_code:
        last.text = "•"  # Word's second bullet
    if len(line) == 1 and MARKER.match(f"{(bare := last.text.replace(marks.STRUCK, ''))} x"):
        last.text = bare  # a struck item is still an item
    is_marker = len(line) == 1 and (MARKER.match(f"{last.text} x") or _is_numbering(last.text))
    widest = 3.5 if is_marker or is_stretched else 1.5 if last.is_code else 1.1
    gap = word.left - last.right
    return abs(word.baseline - last.baseline) < 0.5 * size and -size < gap < widest * size


def _is_numbering(word: str) -> bool:
    return bool(re.fullmatch(r"\d{1,2}(?:\.\d{1,2})+\.?|[A-Z]\.", word))


def _add_links(source: Any, frame: PageFrame, words: list[Line]) -> None:
    position, link, area = ctypes.c_int(0), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    while pdfium.FPDFLink_Enumerate(source, position, link):
        target = ctypes.create_string_buffer(2000)
        pdfium.FPDFAction_GetURIPath(source.pdf, pdfium.FPDFLink_GetAction(link), target, 2000)
        address = target.value.decode("utf-8", "replace")
        if re.match("https?://|mailto:", address) and pdfium.FPDFLink_GetAnnotRect(link, area):
            box = frame.box(area.left, area.bottom, area.right, area.top)
            for word in filter(box.contains, words):
                word.links = ((word.text, address),)


def _bounds(item: Any) -> tuple[float, float, float, float]:
    """An object's bounds on the page, even if it is drawn inside a form."""
    bounds = item.get_bounds()
    while item := item.container:
        bounds = item.get_matrix().on_rect(*bounds)
    return bounds


def _rules(path: Any, frame: PageFrame) -> Iterator[Box]:
    """The level and upright strokes of a path. Word draws each as a thin, filled box."""
    box = frame.box(*_bounds(path))
    if min(box.width, box.height) <= THICKEST_RULE:
        yield box
        return
    fill, is_stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, is_stroked)
    matrix, holder = path.get_matrix(), path
    while holder := holder.container:
        matrix = matrix.multiply(holder.get_matrix())
    x, y, last = ctypes.c_float(), ctypes.c_float(), (0.0, 0.0)
    for index in range(min(pdfium.FPDFPath_CountSegments(path), 2000) if is_stroked else 0):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        stroke = frame.box(*last, *point)
        is_line = pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_LINETO
        if is_line and min(stroke.width, stroke.height) < 1:
            yield stroke
        last = point


def _add_drawn_bullets(lines: list[Line], shapes: list[Box]) -> None:
    """Put a bullet before each line that has a dot drawn beside it, as browsers print lists."""
    dots = [box for box in shapes if 2 < box.width < 7 and abs(box.width - box.height) < 1]
    for dot in dots[:200]:
        for line in lines:
            if line.top < dot.top < line.baseline and 0 < line.left - dot.right < 1.5 * line.size:
                line.text, line.left = f"• {line.text}", dot.left


def _pictures(source: Any, frame: PageFrame) -> Iterator[Figure]:
    for index, image in enumerate(source.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])):
        box = frame.box(*_bounds(image))
        if min(box.width, box.height) >= SMALLEST_PICTURE:
            digest = hashlib.sha256(image.get_data()).hexdigest()
            yield Figure(**bounds_of([box]), index=index, digest=digest)


def _drawings(shapes: list[Box], page: PdfPage, tables: list[PdfTable]) -> Iterator[Figure]:
    """Charts and diagrams: several shapes close together, with little text among them."""
    groups: list[tuple[Box, int]] = []
    for shape in shapes[:500]:
        is_backdrop = shape.width > 0.9 * page.width or shape.height > 0.9 * page.height
        if is_backdrop or any(table.contains(shape) for table in tables):
            continue
        near = [group for group in groups if _is_near(group[0], shape)]
        solid = sum(count for _box, count in near) + (min(shape.width, shape.height) > 8)
        groups = [group for group in groups if group not in near]
        groups.append((Box(**bounds_of([shape, *(box for box, _count in near)])), solid))
    for box, solid in groups:
        labels = [line for line in page.lines if _is_near(box, line) and len(line.text) < 30]
        text_area = sum(line.width * line.height for line in page.lines if box.contains(line))
        is_large = min(box.width, box.height) >= SMALLEST_DRAWING
        if solid >= 3 and is_large and text_area < 0.12 * box.width * box.height:
            digest = f"{box.left:.0f} {box.top:.0f} {solid} {[line.text for line in labels]}"
            yield Figure(**bounds_of([box, *labels]), digest=digest)


def _is_near(one: Box, other: Box, gap: float = 12) -> bool:
    apart = one.left - other.right, other.left - one.right, one.top - other.bottom
    return max(*apart, other.top - one.bottom) < gap
