"""A cartridge's quizzes and question banks, with the settings that Canvas keeps beside them."""

import posixpath
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from xml.etree.ElementTree import Element

from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _

from content.questions import GradeMethod, ReviewTime
from formats.base.errors import UnreadableFile
from formats.base.xmltree import parse_decimal, text_of
from formats.packages.archives import Deadline
from formats.packages.banks import BankSlot, QuestionPool
from formats.packages.cartridge.manifest import Manifest, Resource
from formats.packages.plan import (
    Access,
    Asset,
    ItemLeftOut,
    PackagePlan,
    PackageQuiz,
    if_future,
    short_id,
    skip_reason,
)
from formats.quizzes.lms_questions import pass_mark
from formats.quizzes.pictures import PictureFinder
from formats.quizzes.qti.items import metadata, read_item
from formats.quizzes.qti.reader import ItemGroup, item_groups, qti_settings, quiz_limits

_GRADE_METHODS = {
    "keep_average": GradeMethod.MEAN,
    "keep_first": GradeMethod.FIRST,
    "keep_latest": GradeMethod.LAST,
}


def canvas_time(parent: Element | None, field: str) -> datetime | None:
    """Read a time from a field. Canvas writes UTC without saying so."""
    try:
        found = parse_datetime(text_of(parent, field))
    except ValueError:
        return None
    return found and (found if found.tzinfo else found.replace(tzinfo=UTC))


def canvas_access(settings: Element | None) -> Access:
    """Read access from Canvas's settings of a module, a module's item, an assignment or a quiz."""
    is_hidden = (
        text_of(settings, "workflow_state") in ("unpublished", "deleted")
        or text_of(settings, "available") == "false"
        or text_of(settings, "only_visible_to_overrides") == "true"
    )
    return Access(is_hidden, if_future(canvas_time(settings, "unlock_at")))


def is_bank(resource: Resource) -> bool:
    return resource.type.endswith("question-bank") or resource.main.endswith(".xml.qti")


class CartridgeQuizzes:
    def __init__(self, manifest: Manifest, plan: PackagePlan, deadline: Deadline) -> None:
        self.manifest, self.plan = manifest, plan
        self.questions = QuestionPool(lambda item: read_item(item, self._finders[item]), deadline)
        self._finders: dict[Element, PictureFinder] = {}
        # The names of the files that questions show.
        self.pictures: set[str] = set()
        # Each with its title, by its identifier.
        self.banks: dict[str, tuple[str, list[Element]]] = {}
        for resource in filter(is_bank, manifest.resources.values()):
            self._read_bank(resource)
        self.entries = {e.get("ident", ""): e for _t, pool in self.banks.values() for e in pool}

    def quiz(
        self, resource: Resource, title: str, access: Access, needed: Decimal | None
    ) -> PackageQuiz:
        """Read a quiz. `needed` is the score that its module asks for."""
        manifest = self.manifest
        # Canvas's own copy has the kinds of question that the cartridge's profile lacks.
        native = manifest.archive.find(f"non_cc_assessments/{resource.id}.xml.qti")
        root = manifest.xml(native or resource.main)
        if native and root.find(".//item") is None and root.find(".//selection") is None:
            root = manifest.xml(resource.main)
        if root.tag != "questestinterop":
            raise UnreadableFile(_("This is QTI 2 or 3. Export the quiz as QTI 1.2."))
        name = manifest.related_file(resource, "assessment_meta.xml")
        meta = manifest.optional(name or f"{resource.id}/assessment_meta.xml")
        settings = qti_settings(root) | _settings(meta)
        title = title or text_of(meta, "title") or str(settings.get("title", ""))
        if text_of(meta, "quiz_type").endswith("survey"):
            raise ItemLeftOut(title, skip_reason("survey"))
        find, found = self._place(root, resource), list(item_groups(root))
        questions, notes = self.questions.compose([self._slot(group) for group in found])
        settings |= pass_mark(needed, parse_decimal(text_of(meta, "points_possible")), notes)
        if text_of(meta, "one_time_results") == "true":
            notes.append(_("It showed each result only once. Here a student can open it again."))
        self._keep_spares(resource, title, found)
        is_guarded = bool(text_of(meta, "access_code") or text_of(meta, "ip_filter"))
        access, about = canvas_access(meta).within(access), text_of(meta, "description")
        return PackageQuiz(
            resource.key,
            title,
            access,
            questions,
            settings,
            about,
            notes,
            is_guarded,
            find_picture=find,
        )

    def spares(self) -> Iterator[PackageQuiz]:
        for name, (title, pool) in self.banks.items():
            yield from self.questions.spare(f"bank-{short_id(name)}", title, pool)

    def _read_bank(self, resource: Resource) -> None:
        try:
            root = self.manifest.xml(resource.main)
        except UnreadableFile as error:
            self.plan.leave_out(_("Question bank"), error)
            return
        self._place(root, resource)
        for bank in root.iter("objectbank"):
            title = metadata(bank).get("bank_title") or _("Question bank")
            self.banks[bank.get("ident", "")] = title, list(bank.iter("item"))

    def _place(self, root: Element, resource: Resource) -> PictureFinder:
        """Note where the pictures of a resource's questions are found."""

        def find(address: str) -> Path | None:
            file = self.manifest.resolve(posixpath.dirname(resource.main), address)
            if not isinstance(file, Asset):
                return None
            self.pictures.add(file.name)
            return file.path

        self._finders |= dict.fromkeys(root.iter("item"), find)
        return find

    def _slot(self, group: ItemGroup) -> BankSlot:
        if group.entry:
            entry = self.entries.get(group.entry)
            return BankSlot([] if entry is None else [entry], 0, group.points)
        banked = self.banks.get(group.bank, ("", []))[1]
        return BankSlot([*group.items, *banked], group.drawn, group.points)

    def _keep_spares(self, resource: Resource, title: str, found: list[ItemGroup]) -> None:
        """Keep a quiz's own questions as a bank, and count their copies in other banks as asked."""
        items = [item for group in found for item in group.items]
        fields = (metadata(item.find("itemmetadata")) for item in items)
        copies = (self.entries.get(e.get("assessment_question_identifierref", "-")) for e in fields)
        self.questions.asked |= {copy for copy in copies if copy is not None}
        self.banks[resource.id] = title, items


def _settings(meta: Element) -> dict[str, object]:
    if meta.tag != "quiz":
        return {}
    settings = quiz_limits(
        text_of(meta, "allowed_attempts"), parse_decimal(text_of(meta, "time_limit"))
    )
    settings["closes_at"] = canvas_time(meta, "lock_at")
    settings["is_graded"] = text_of(meta, "quiz_type") != "practice_quiz"
    settings["shuffles_choices"] = text_of(meta, "shuffle_answers") == "true"
    settings["shuffles_questions"] = text_of(meta, "shuffle_questions") == "true"
    policy = text_of(meta, "scoring_policy")
    settings["grade_method"] = _GRADE_METHODS.get(policy, GradeMethod.HIGHEST)
    if review := _review(meta):
        settings["review"] = review
    return settings


def _review(meta: Element) -> ReviewTime | None:
    hidden = text_of(meta, "hide_results")
    if hidden == "always" or text_of(meta, "show_correct_answers") == "false":
        return ReviewTime.NEVER
    if text_of(meta, "show_correct_answers_at"):
        return ReviewTime.AFTER_CLOSE
    if hidden or text_of(meta, "show_correct_answers_last_attempt") == "true":
        return ReviewTime.WHEN_DONE
    return ReviewTime.AT_ONCE if text_of(meta, "show_correct_answers") == "true" else None
