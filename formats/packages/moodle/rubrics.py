"""Read the rubric or marking guide in an assignment's grading.xml."""

from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from content.rubrics import Criterion
from formats.base.errors import UnreadableFile
from formats.base.xmltree import integer_of, parse_decimal, text_of
from formats.packages.assignments import criterion, even_levels
from formats.packages.pages import html_text
from formats.packages.plan import skip_reason

_DRAFT, _HTML = "10", "1"


def read_grading(root: Element) -> tuple[list[Criterion], str]:
    """The criteria in use, and what only markers could read. Raises `UnreadableFile`."""
    method = text_of(root, "area/activemethod")
    forms = root.iterfind("area/definitions/definition")
    if (form := next((e for e in forms if text_of(e, "method") == method), None)) is None:
        return [], ""
    if text_of(form, "status") == _DRAFT:
        raise UnreadableFile(_("It was still a draft."))
    if method == "rubric":
        return [_of_rubric(row) for row in _in_order(form, "criterion")], ""
    if method != "guide":
        raise UnreadableFile(skip_reason(method))
    rows = _in_order(form, "guidecriterion")
    notes = ((text_of(row, "shortname"), _text(row, "descriptionmarkers")) for row in rows)
    return list(map(_of_guide, rows)), "\n\n".join(f"{name}: {e}" for name, e in notes if e)


def _in_order(form: Element, tag: str) -> list[Element]:
    return sorted(form.iter(tag), key=lambda row: integer_of(row, "sortorder"))


def _of_rubric(row: Element) -> Criterion:
    name, _break, about = _text(row, "description").partition("\n")
    levels = row.iterfind("levels/level")
    return criterion(
        name, about, ((parse_decimal(text_of(e, "score")), _text(e, "definition")) for e in levels)
    )


def _of_guide(row: Element) -> Criterion:
    levels = even_levels(parse_decimal(text_of(row, "maxscore")))
    return criterion(text_of(row, "shortname"), _text(row, "description"), levels)


def _text(row: Element, name: str) -> str:
    text = text_of(row, name)
    return html_text(text) if text_of(row, f"{name}format") == _HTML else text
