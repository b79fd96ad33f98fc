"""Write a course's templates to its folder's `fallbacks/`."""

from collections.abc import Iterable
from itertools import count

from django.utils.text import slugify

from budgets.models import FallbackTemplate
from transfer.exports.bundle import ExportBundle, with_front_matter


def templates_by_key(templates: Iterable[FallbackTemplate]) -> dict[str, FallbackTemplate]:
    """Map templates by key. One written in the admin has none, and gets one from its title."""
    ordered = sorted(templates, key=lambda template: (not template.key, template.pk))
    found: dict[str, FallbackTemplate] = {}
    for template in ordered:
        stem = template.key or f"fallbacks/admin/{slugify(template.title)[:80] or 'x'}"
        keys = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        found[next(key for key in keys if key not in found)] = template
    return found


def write_templates(bundle: ExportBundle) -> None:
    rows = bundle.course.fallback_templates.select_related("module", "published__module")
    for key, template in templates_by_key(rows).items():
        wording = template.published or template
        if wording.wording() != template.wording():
            bundle.note_newer_draft(f"{key}.md")
        settings = {
            "title": template.title,
            "tool": wording.tool,
            "module": wording.module and (wording.module.key or "/"),
            "language": wording.language,
            "questions": wording.questions.splitlines(),
            "draft": template.published is None,
        }
        bundle.add(f"{key}.md", with_front_matter(settings, f"{wording.body}\n"))
