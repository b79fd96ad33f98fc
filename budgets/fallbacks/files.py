"""Read one Markdown file as a template. Nothing here touches the database."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path, PurePosixPath

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from budgets.fallbacks.publication import validate_body, validate_questions
from budgets.replay.limits import TOOLS
from courses.models import Module
from formats.base.decode import read_text
from formats.base.errors import ImportRefused, UnreadableFile
from formats.base.settings import Settings, split_front_matter
from formats.base.tree import title_from
from transfer.imports.folder import stated_language

_SETTINGS = ("tool", "module", "language", "questions", "title", "draft")


@dataclass(frozen=True)
class TemplateFile:
    title: str
    module_id: int | None
    tool: str
    language: str
    questions: str
    body: str
    is_draft: bool


def read_template(name: str, file: Path, modules: Sequence[Module]) -> TemplateFile:
    """Parse a template. Raises `UnreadableFile` if it isn't text, `ImportRefused` if invalid."""
    # A failed export or sync leaves an empty file, which must not wipe the template.
    if not (text := read_text(file)).strip():
        raise UnreadableFile(_("The file is empty."))
    stated, body = split_front_matter(name, text)
    settings, stem = _resolve(stated), PurePosixPath(name).stem
    try:
        return TemplateFile(
            title=settings.text("title") or title_from(stem) or stem[:200],
            tool=_tool(settings),
            module_id=_module(settings, modules),
            language=stated_language(settings),
            questions=validate_questions(_questions(settings)),
            body=validate_body(body),
            is_draft=settings.flag("draft"),
        )
    except ValidationError as error:
        raise ImportRefused(f"{name}: {' '.join(error.messages)}") from None


def _resolve(stated: Settings) -> Settings:
    """Resolve the settings' names. A misspelt one is refused, since it could misroute replies."""
    settings = stated.resolve(_SETTINGS)
    for name, nearest in settings.unknown.items():
        if nearest:
            problem = _("%(file)s: there is no setting “%(name)s”. Did you mean “%(nearest)s”?")
            raise ImportRefused(problem % {"file": settings.file, "name": name, "nearest": nearest})
    return settings


def _tool(settings: Settings) -> str:
    if not (written := settings.text("tool")):
        problem = _("%(file)s: a template needs front matter like “tool: search_modules”.")
        raise ImportRefused(problem % {"file": settings.file})
    tool = re.sub(r"[- ]", "_", written.lower())
    if tool not in TOOLS:
        choices = get_close_matches(tool, TOOLS, 1, 0.8) or list(TOOLS)
        raise _invalid_choice(settings, "tool", choices)
    return tool


def _module(settings: Settings, modules: Sequence[Module]) -> int | None:
    """Find the module's id by its folder (“/” for the top), or else by its title."""
    if not (stated := settings.lines("module", 255)):
        return None
    written = stated.strip("/")
    for named in (
        [module for module in modules if module.key == written],
        [module for module in modules if module.key.casefold() == written.casefold()],
        [module for module in modules if module.title.casefold() == written.casefold()],
    ):
        if len(named) == 1:
            return named[0].pk
    raise _invalid_choice(settings, "module", [module.key or module.title for module in modules])


def _invalid_choice(settings: Settings, name: str, choices: list[str]) -> ImportRefused:
    several = _("one of %(names)s") % {"names": ", ".join(choices[:30])}
    return settings.refuse(name, choices[0] if len(choices) == 1 else several)


def _questions(settings: Settings) -> str:
    """Read the sample questions from a list, or one from each line. A comma doesn't end one."""
    value = settings.values.get("questions", "")
    if isinstance(value, str):
        return value
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        expected = _("a list of questions, in quotation marks if they hold a colon")
        raise settings.refuse("questions", expected)
    return "\n".join(" ".join(question.split()) for question in value)
