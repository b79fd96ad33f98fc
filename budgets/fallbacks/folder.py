"""The templates in a course folder's `fallbacks/`."""

from pathlib import Path, PurePosixPath
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from budgets.fallbacks.export import templates_by_key, write_templates
from budgets.fallbacks.files import TemplateFile, read_template
from budgets.fallbacks.publication import publish, unpublish
from budgets.models import FallbackTemplate
from formats.base.errors import ImportRefused, UnreadableFile, skipped_note
from transfer.exports.bundle import register_writer
from transfer.imports.counts import register_count, register_live
from transfer.imports.edits import EditMerger
from transfer.imports.registry import PartContext, register_part

LONGEST_KEY = 255


def store_templates(context: PartContext) -> None:
    course, notes = context.course, context.edits.notes
    rows = course.fallback_templates.select_for_update(no_key=True)
    templates, files = templates_by_key(rows.order_by("pk")), _files_by_key(context)
    modules = list(course.modules.all()) if files else []
    changed = 0
    for key, file in files.items():
        name = context.tree.name_of(file)
        try:
            source = read_template(name, file, modules)
        except UnreadableFile as error:
            if not context.is_whole:
                raise ImportRefused(f"{name}: {error}") from None
            notes.append(skipped_note(name, error))
        else:
            template = templates.get(key) or FallbackTemplate(course=course, key=key)
            template.key = key
            changed += _store(template, source, context.edits)
    if changed or (files and not context.is_whole):
        notes.append(_("Fallback templates added or changed: %(count)d.") % {"count": changed})
    if context.is_whole:
        for key in sorted(templates.keys() - files.keys()):
            if templates[key].key:
                _retire(templates[key], context.edits)


def _files_by_key(context: PartContext) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for file in context.files:
        name = context.tree.name_of(file)
        if len(key := str(PurePosixPath(name).with_suffix(""))) > LONGEST_KEY:
            problem = _("%(file)s: the path is longer than %(count)d characters.")
            raise ImportRefused(problem % {"file": name, "count": LONGEST_KEY})
        if files.setdefault(key, file) != file:
            raise ImportRefused(_("Two files are both the template %(key)s.") % {"key": key})
    return files


def _store(template: FallbackTemplate, source: TemplateFile, edits: EditMerger) -> bool:
    """Save a template from its file, and return whether it changed."""
    before = template.title, template.wording(), template.published_id
    wording = {name: getattr(source, name) for name in template.wording()}
    edits.merge(template, template.key, {"title": source.title})
    if is_allowed := _may_replace(edits, template, wording, not source.is_draft):
        for name, value in wording.items():
            setattr(template, name, value)
    template.save()
    if is_allowed and source.is_draft:
        unpublish(template)
    elif is_allowed:
        publish(template)
    return (template.title, template.wording(), template.published_id) != before


def _retire(template: FallbackTemplate, edits: EditMerger) -> None:
    """Unpublish a template whose file is gone."""
    if template.published_id and _may_replace(edits, template, template.wording(), False):
        template.save(update_fields=["imported"])
        unpublish(template)
        note = _("%(name)s: the template was unpublished, because its file is gone.")
        edits.notes.append(note % {"name": template.key})


def _may_replace(
    edits: EditMerger, template: FallbackTemplate, wording: dict[str, Any], is_published: bool
) -> bool:
    """Whether the import may replace the wording and the published state, which go together."""
    present = [*map(str, template.wording().values()), str(template.published_id is not None)]
    wanted = [*map(str, wording.values()), str(is_published)]
    return edits.allow_list(template, template.key, "text", present, wanted)


def _is_template(path: PurePosixPath) -> bool:
    return path.parts[0] == "fallbacks" and path.suffix in (".md", ".markdown")


register_part(_is_template, store_templates)
register_writer(write_templates)
register_count(
    gettext_lazy("Fallback templates"),
    lambda course: course.fallback_templates.values_list("pk", "title", "published", "body"),
)
register_live(
    gettext_lazy("Fallback templates"),
    lambda course: course.fallback_templates.exclude(published=None).values_list("pk", "title"),
)
