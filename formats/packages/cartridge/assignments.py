"""Read an assignment of a cartridge, with the dates and the rubric that Canvas adds."""

from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from content.rubrics import Criterion
from formats.base.errors import LeftOutNote, UnreadableFile
from formats.base.xmltree import parse_decimal, text_of
from formats.packages.assignments import as_assignment, criterion, even_levels, rubric_left_out
from formats.packages.cartridge.manifest import Manifest
from formats.packages.cartridge.quizzes import canvas_time
from formats.packages.pages import html_text, is_blank
from formats.packages.plan import ItemLeftOut, PackagePlan, Page, skip_reason


def canvas_assignment(
    manifest: Manifest,
    plan: PackagePlan,
    page: Page,
    settings: Element | None,
    needed: Decimal | None,
    mentor_notes: str = "",
) -> Page:
    """Make a page an assignment. `needed` is the score that its module asks for."""
    if text_of(settings, "submission_types") == "external_tool" and is_blank(page.parts[0].text):
        raise ItemLeftOut(page.title, skip_reason("tool"))
    try:
        criteria = list(_criteria(_rubric(manifest, settings), plan, page))
    except UnreadableFile as error:
        plan.remark(page.title, rubric_left_out(error))
        criteria = []
    return as_assignment(
        page,
        plan,
        due_at=canvas_time(settings, "due_at"),
        cutoff_at=canvas_time(settings, "lock_at"),
        needed=needed,
        most=parse_decimal(text_of(settings, "points_possible")),
        criteria=criteria,
        mentor_notes=mentor_notes,
    )


def _rubric(manifest: Manifest, settings: Element | None) -> Element:
    """An assignment names a rubric of its course by one tag, and its school's by another."""
    own, shared = (
        text_of(settings, f"rubric_{e}") for e in ("identifierref", "external_identifier")
    )
    if not (own or shared):
        return Element("rubric")
    for rubric in manifest.rubrics:
        if rubric.get("identifier") == own or (
            shared and text_of(rubric, "external_identifier") == shared
        ):
            return rubric
    raise UnreadableFile(skip_reason("missing"))


def _criteria(rubric: Element, plan: PackagePlan, page: Page) -> Iterator[Criterion]:
    for row in rubric.iterfind("criteria/criterion"):
        name = text_of(row, "description")
        if text_of(row, "ignore_for_scoring") == "true":
            note = _("The criterion “%(name)s” earned no points, and was left out.")
            plan.remark(page.title, LeftOutNote(note % {"name": name[:80]}))
            continue
        levels = [_level(rating) for rating in row.iterfind("ratings/rating")]
        if not levels or text_of(rubric, "free_form_criterion_comments") == "true":
            levels = list(even_levels(parse_decimal(text_of(row, "points"))))
        yield criterion(name, html_text(text_of(row, "long_description")), levels)


def _level(rating: Element) -> tuple[Decimal | None, str]:
    texts = text_of(rating, "description"), html_text(text_of(rating, "long_description"))
    return parse_decimal(text_of(rating, "points")), ": ".join(filter(None, texts))
