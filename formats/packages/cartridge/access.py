"""What Canvas locked: by a date, by a module's prerequisites, or by the order of its items."""

from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element

from formats.base.xmltree import parse_decimal, text_of
from formats.packages.cartridge.manifest import Manifest, module_key
from formats.packages.cartridge.quizzes import canvas_access, canvas_time
from formats.packages.plan import Access, Requirement, short_id

READING = ("must_view", "must_mark_done")


def access_of(settings: Element | None) -> Access:
    """Read the state and the dates of a module, an item, a page, an assignment or a quiz."""
    dates = Access.between(canvas_time(settings, "unlock_at"), canvas_time(settings, "lock_at"))
    is_locked = text_of(settings, "locked") == "true"
    return canvas_access(settings).within(dates).within(Access(is_locked))


class CanvasModules:
    """What Canvas adds about modules and their items."""

    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.root = manifest.optional("course_settings/module_meta.xml")
        self.meta = {e.get("identifier", ""): e for e in self.root.iterfind(".//*[@identifier]")}
        # The resource of each item, as the manifest lists it.
        self.references = {
            item.get("identifier", ""): item.get("identifierref", "")
            for item in manifest.root.iter("item")
        }
        self._rules = {
            name: module.findall("completionRequirements/*") for name, module in self.meta.items()
        }

    def module_access(self, name: str) -> Access:
        """A module's access. One that asks for nothing holds nobody back, once it is open."""
        access = access_of(self.meta.get(name))
        for other in self._prerequisites(name):
            needed = frozenset(self._requirement(other, rule) for rule in self._rules[other])
            opens = access_of(self.meta[other]).release_at
            access = access.within(Access(release_at=opens, after=needed))
        return access

    def opened_by(self, module: str, item: str) -> Access:
        """What an item asks of the items after it, in a module that is taken in order."""
        if text_of(self.meta.get(module), "require_sequential_progress") != "true":
            return Access()
        names = item, self.references.get(item) or item
        rules = (rule for rule in self._rules[module] if text_of(rule, "identifierref") in names)
        return Access(after=frozenset(self._requirement(module, rule) for rule in rules))

    def score_needed(self, item: str) -> Decimal | None:
        rules = self.root.iterfind("*/completionRequirements/*[min_score]")
        matches = (rule for rule in rules if text_of(rule, "identifierref") == item)
        return parse_decimal(text_of(next(matches, None), "min_score"))

    def _prerequisites(self, name: str) -> Iterator[str]:
        """A module's prerequisites, and theirs."""
        reached = [name]
        for module in reached:
            for tag in self.meta[module].iterfind("prerequisites/*") if module in self.meta else ():
                if (other := text_of(tag, "identifierref")) in self.meta and other not in reached:
                    reached.append(other)
                    yield other

    def _requirement(self, module: str, rule: Element) -> Requirement:
        if not (item := text_of(rule, "identifierref")):
            return Requirement(module_key(module))
        resource = self.manifest.preferred(self.references.get(item) or item)
        key, kind = resource.key if resource else f"page-{short_id(item)}", rule.get("type", "")
        if kind == "min_percentage":
            score = parse_decimal(text_of(rule, "min_percentage") or text_of(rule, "min_score"))
            return Requirement(key, is_pass=True, score=score)
        if kind == "min_score" or text_of(rule, "min_score"):
            return Requirement(key, is_pass=True)
        return Requirement(key, is_known=kind in READING or key.startswith("quiz-"))
