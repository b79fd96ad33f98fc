"""A PowerPoint file: each slide under its title, and its speaker's notes if asked."""

import re
from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.package import Package

from content.markup.escape import escape_line_start
from content.markup.locations import Location, Unit
from content.markup.videos import parse_video
from formats.base.errors import UnreadableFile
from formats.documents import blocks, html
from formats.documents.converted import ConvertedDocument, PictureStore, listed
from formats.documents.layout import Box, bands, bounds_of, columns
from formats.documents.office.equations import MATH, equation_html, old_equation_notes
from formats.documents.office.source import part_texts
from formats.documents.omissions import SourceText
from formats.documents.symbols import spell_symbols
from text.terms import language_of

MAX_SLIDES = 2000
POINT = 12_700

_FOOTER_ROLES = ("dt", "ftr", "hdr", "sldNum")
_BULLETS = [qn(f"a:{name}") for name in ("buNone", "buAutoNum", "buChar", "buBlip")]
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"


@dataclass(kw_only=True, slots=True, eq=False)
class PlacedShape(Box):
    shape: Any


def read_slides(path: Path, pictures: PictureStore, with_notes: bool) -> ConvertedDocument:
    presentation: Any = Package.open(str(path)).main_document_part.presentation
    if len(presentation.slides) > MAX_SLIDES:
        raise UnreadableFile(_("It has more than 2,000 slides."))
    slides = {number: _Slide(page, pictures) for number, page in enumerate(presentation.slides, 1)}
    hidden = [number for number, slide in slides.items() if slide.is_hidden]
    visible = {number: slide for number, slide in slides.items() if not slide.is_hidden}
    sample = " ".join(text for slide in visible.values() for text in slide.texts)
    with translation.override(language_of(sample[:20_000], "id")):
        label = _("Speaker’s notes")
    parts = [slide.markdown(number, label * with_notes) for number, slide in visible.items()]
    noted = [number for number, slide in visible.items() if slide.notes]
    notes = [_("Hidden slides are left out: %(numbers)s.") % {"numbers": listed(hidden)}] * bool(
        hidden
    )
    notes += [_about_notes(with_notes) % {"numbers": listed(noted), "file": path.name}] * bool(
        noted
    )
    notes += old_equation_notes(slide.element for slide in visible.values())
    has_comments = any(slide.has_comments for slide in visible.values())
    source = [text for number, slide in visible.items() for text in slide.source(number)]
    first = slides.get(1)
    title = blocks.plain(first.title) if first and first.is_cover else ""
    has_content = sample.strip() or any("![" in text for text in parts)
    body = "\n\n".join(parts) if has_content else ""
    has_hidden = bool(hidden or has_comments or (noted and not with_notes))
    return ConvertedDocument(body, title, notes, has_hidden, source)


def _about_notes(are_included: bool) -> str:
    if are_included:
        return _("Students can read the speaker’s notes of these slides: %(numbers)s.")
    return _(
        "The speaker’s notes of these slides are left out: %(numbers)s. To show them to students, "
        "write “speaker_notes: true” in %(file)s.yml."
    )


class _Slide:
    def __init__(self, slide: Any, pictures: PictureStore) -> None:
        self._slide, self._pictures = slide, pictures
        self.is_hidden = slide.element.get("show") in ("0", "false")
        self.has_comments = any(e.reltype.endswith("/comments") for e in slide.part.rels.values())
        self.element = slide.element
        _unwrap_alternatives(slide.element)
        _spell_symbols(slide.element)
        self.texts = slide.element.xpath(".//a:t/text()")
        self.notes = self._notes()
        self._shapes = [shape for shape in slide.shapes if _role(shape) not in _FOOTER_ROLES]
        heading = _title_shape(self._shapes)
        lines = [] if heading is None else heading.element.txBody.findall(qn("a:p"))
        title = " ".join(_paragraph(line, slide.part) for line in lines)
        self.title = html.write(html.parse(f"<h1>{title}</h1>"), top=1).removeprefix("# ")
        self.is_cover = heading is not None and _role(heading) == "ctrTitle"
        self._shapes = [shape for shape in self._shapes if shape is not heading]

    def source(self, number: int) -> Iterator[SourceText]:
        place = _("slide %(number)d") % {"number": number}
        for shape in self._slide.element.xpath("p:cSld/p:spTree/*"):
            if not any(field.get("type") in _FOOTER_ROLES for field in shape.iter(qn("p:ph"))):
                yield from part_texts(shape, place)

    def markdown(self, number: int, notes_label: str) -> str:
        """The slide, with its notes if they are given a label."""
        source = "".join(self._shapes_html(self._shapes))
        body = html.write(html.parse(source), top=3)
        notes = self.notes if notes_label else ""
        # A heading is never cited, so a slide that only makes a statement says it as text.
        is_statement = not (body or notes) and len(self.title.split()) > 6
        title = "" if is_statement else self.title
        parts = [
            Location(Unit.SLIDE, number).mark,
            f"## {title or f'Slide {number}'}",
            escape_line_start(self.title) if is_statement else body,
            f"::: note {notes_label}\n{notes}\n:::" if notes else "",
        ]
        return "\n\n".join(filter(None, parts))

    def _notes(self) -> str:
        if not self._slide.has_notes_slide:
            return ""
        shape = self._slide.notes_slide.notes_placeholder
        if shape is None:
            return ""
        return html.write(html.parse(_text(shape.element.txBody, shape.part, [])))

    def _shapes_html(self, shapes: Any) -> Iterator[str]:
        placed = [_place(shape) for shape in shapes if _has_content(shape)]
        for column in columns(placed, _are_columns):
            for band in bands(column):
                for item in sorted(band, key=lambda box: (box.top // 30, box.left)):
                    yield f"<div>{self._shape_html(item.shape)}</div>"

    def _shape_html(self, shape: Any) -> str:
        element = shape.element
        if element.tag == qn("p:grpSp"):
            return "".join(self._shapes_html(shape.shapes))
        if getattr(shape, "has_table", False):
            return _table(shape)
        if getattr(shape, "has_chart", False):
            return _chart(shape.chart)
        if (diagram := element.find(f".//{_DIAGRAM}relIds")) is not None:
            data = parse_xml(shape.part.related_part(diagram.get(qn("r:dm"))).blob)
            texts = (_paragraph(node, shape.part) for node in data.iter(qn("a:p")))
            return f"<ul>{''.join(f'<li>{text}</li>' for text in texts if text)}</ul>"
        text = _text(element.txBody, shape.part, self._styles(shape)) if _has_text(shape) else ""
        return self._media(shape) + text

    def _media(self, shape: Any) -> str:
        described = " ".join(shape.element.xpath("*/p:cNvPr/@descr"))
        alt = "" if re.search(r"(?i)\.\w{3,4}$", described) else escape(described)
        for link in shape.element.xpath(".//a:videoFile/@r:link"):
            if parse_video(address := _target(shape.part, link)):
                return f'<img src="{escape(address)}" alt="{alt}">'
            self._pictures.lost += 1
        for link in shape.element.xpath(".//a:blip/@r:embed")[:1]:
            if name := self._pictures.keep(shape.part.related_part(link).blob):
                return f'<img src="{name}" alt="{alt}">'
        self._pictures.lost += len(shape.element.xpath(".//a:blip[not(@r:embed)]"))
        return ""

    def _styles(self, shape: Any) -> list[Any]:
        """The styles from which a shape's paragraphs inherit their bullets."""
        styles = shape.element.xpath("p:txBody/a:lstStyle")
        if shape.is_placeholder:
            layout = self._slide.slide_layout
            if (model := layout.placeholders.get(idx=shape.placeholder_format.idx)) is not None:
                styles += model.element.xpath("p:txBody/a:lstStyle")
            if _role(shape) in ("body", "obj"):
                styles += layout.slide_master.element.xpath("p:txStyles/p:bodyStyle")
        return list(styles)


def _unwrap_alternatives(slide: Any) -> None:
    """Take shapes out of the wrapper that python-pptx passes over.

    An equation's fallback is a picture of it. For anything else, the fallback can be read.
    """
    for wrapper in slide.xpath("p:cSld/p:spTree//*[local-name()='AlternateContent'][*]"):
        has_equation = wrapper.find(f".//{MATH}oMath") is not None
        for shape in list(wrapper[0 if has_equation else -1]):
            wrapper.addprevious(shape)
        wrapper.getparent().remove(wrapper)


def _spell_symbols(slide: Any) -> None:
    for text in slide.xpath(".//a:r[a:rPr/a:latin or a:rPr/a:sym]/a:t"):
        fonts = {font.tag: font.get("typeface", "") for font in text.getparent().iter()}
        names = (fonts.get(qn(f"a:{kind}"), "") for kind in ("latin", "sym"))
        text.text = spell_symbols(text.text or "", *names)


def _role(shape: Any) -> str:
    found = shape.element.xpath("*/p:nvPr/p:ph")
    return str(found[0].get("type", "obj")) if found else ""


def _has_text(shape: Any) -> bool:
    return shape.has_text_frame and bool("".join(shape.element.itertext()).strip())


def _has_content(shape: Any) -> bool:
    is_frame = shape.element.tag in (qn("p:graphicFrame"), qn("p:grpSp"))
    return is_frame or _has_text(shape) or bool(shape.element.xpath(".//a:blip"))


def _title_shape(shapes: list[Any]) -> Any:
    """The title field, or else the largest short text, since design tools make no such field."""
    texts = [shape for shape in shapes if _has_text(shape) and len(shape.text_frame.text) <= 200]
    if titles := [shape for shape in texts if _role(shape) in ("title", "ctrTitle")]:
        return titles[0]

    def size(shape: Any) -> int:
        return max(map(int, shape.element.xpath(".//a:r/a:rPr/@sz")), default=1800)

    worded = [shape for shape in shapes if _has_text(shape) and re.search(r"\D\D", shape.text)]
    first, second, *_rest = [*sorted(worded, key=size, reverse=True), None, None]
    if second is None or size(first) < 1.2 * size(second):
        return None
    return first if len(first.text) <= 100 else None


def _place(shape: Any) -> PlacedShape:
    left, top, width, height = (
        (length or 0) / POINT for length in (shape.left, shape.top, shape.width, shape.height)
    )
    return PlacedShape(shape=shape, left=left, top=top, right=left + width, bottom=top + height)


def _are_columns(left: list[PlacedShape], right: list[PlacedShape]) -> bool:
    """Whether two sides are columns. Narrow shapes on the left only label what is beside them."""
    one, other = bounds_of(left), bounds_of(right)
    return one["right"] - one["left"] > 0.5 * max(box.width for box in right) and (
        one["top"] < other["bottom"] and other["top"] < one["bottom"]
    )


def _text(body: Any, part: Any, styles: list[Any]) -> str:
    written = []
    for paragraph in [] if body is None else body.findall(qn("a:p")):
        props = paragraph.find(qn("a:pPr"))
        level = 1 + (0 if props is None else int(props.get("lvl", "0")))
        sources = [props, *(style.find(qn(f"a:lvl{level}pPr")) for style in styles)]
        defaults = [e for s in sources[1:] if s is not None for e in s.findall(qn("a:defRPr"))]
        if not (text := _paragraph(paragraph, part, defaults)).strip():
            continue
        nodes = (tag for source in sources if source is not None for tag in source.findall("*"))
        bullet = next((node for node in nodes if node.tag in _BULLETS), None)
        if bullet is None or bullet.tag == qn("a:buNone"):
            written.append(f"<p>{text}</p>")
            continue
        marker = f"{bullet.get('startAt', '1')}." if bullet.tag == qn("a:buAutoNum") else "•"
        # As Word writes an item in HTML, which `fix_lists` gathers.
        span = f'<span style="mso-list:Ignore">{escape(marker)}</span>'
        written.append(f'<p style="mso-list:l0 level{level}">{span}{text}</p>')
    return "".join(written)


def _paragraph(paragraph: Any, part: Any, defaults: Sequence[Any] = ()) -> str:
    written = []
    for child in paragraph.findall("*"):
        if child.tag == qn("a:br"):
            written.append("<br>")
        elif equations := child.findall(f".//{MATH}oMath"):
            written += map(equation_html, equations)
        elif text := child.findtext(qn("a:t")):
            written.append(_apply_style(escape(text), child.find(qn("a:rPr")), defaults, part))
    return "".join(written)


def _apply_style(text: str, style: Any, defaults: Sequence[Any], part: Any) -> str:
    own = {} if style is None else dict(style.attrib)
    stated = ChainMap(own, *(dict(default.attrib) for default in defaults))
    raised = stated.get("baseline", "0").rstrip("%")
    tags = [name for name in "bi" if own.get(name) in ("1", "true")]
    tags += ["s"] * (stated.get("strike", "noStrike") != "noStrike")
    tags += [] if float(raised) == 0 else ["sup" if float(raised) > 0 else "sub"]
    for tag in tags:
        text = f"<{tag}>{text}</{tag}>"
    link = None if style is None else style.find(qn("a:hlinkClick"))
    address = "" if link is None else _target(part, link.get(qn("r:id")))
    return f'<a href="{escape(address)}">{text}</a>' if address else text


def _target(part: Any, link: str) -> str:
    relation = part.rels.get(link)
    return str(relation.target_ref) if relation and relation.is_external else ""


def _table(shape: Any) -> str:
    def cell(item: Any) -> str:
        spans = f'rowspan="{item.span_height}" colspan="{item.span_width}"'
        return f"<td {spans}>{_text(item._tc.txBody, shape.part, [])}</td>"

    rows = ("".join(cell(e) for e in row.cells if not e.is_spanned) for row in shape.table.rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _chart(chart: Any) -> str:
    """Write a chart as the table of its numbers."""
    space = chart._chartSpace
    title = "".join(space.xpath("c:chart/c:title//a:t/text()"))
    names = [""]
    rows: dict[tuple[str, str], dict[int, str]] = {}
    for series in space.xpath(".//c:ser"):
        names.append("".join(series.xpath("c:tx//c:v/text()")))
        labels = {pt.get("idx"): pt.findtext("*") for pt in series.xpath("(c:cat | c:xVal)//c:pt")}
        for point in series.xpath("(c:val | c:yVal)//c:pt"):
            label = labels.get(point.get("idx")) or str(int(point.get("idx")) + 1)
            number = point.findtext("*") or ""
            value = f"{float(number):.12g}" if re.fullmatch(r"-?\d+\.\d+", number) else number
            rows.setdefault((point.get("idx"), label), {})[len(names) - 1] = value
    table = [names]
    for (_index, label), values in rows.items():
        table.append([label, *(values.get(column, "") for column in range(1, len(names)))])
    cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in table)
    return f"<p>{escape(title)}</p><table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"
