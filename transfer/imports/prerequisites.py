"""Store what each module.yml `requires`."""

from graphlib import CycleError, TopologicalSorter

from django.utils.translation import gettext as _

from courses.models import Course
from formats.base.errors import ImportRefused
from formats.folder.modules import ModuleFolder
from transfer.imports.edits import EditMerger


def store_prerequisites(course: Course, sources: list[ModuleFolder], edits: EditMerger) -> None:
    modules = {row.key: row for row in course.modules.prefetch_related("prerequisites")}
    graph = {
        key: sorted(other.key for other in module.prerequisites.all())
        for key, module in modules.items()
    }
    for source in sources:
        module, file = modules[source.key], f"{source.key}/module.yml".lstrip("/")
        if unknown := [name for name in source.requires if name not in modules]:
            problem = _("%(file)s: “requires” names “%(name)s”, which is not a module's folder.")
            raise ImportRefused(problem % {"file": file, "name": unknown[0][:60]})
        if edits.allow_list(module, file, "requires", graph[source.key], source.requires):
            module.prerequisites.set(modules[name] for name in source.requires)
            graph[source.key] = source.requires
        elif edits.binds_access:
            module.prerequisites.add(*(modules[name] for name in source.requires))
            graph[source.key] = sorted({*graph[source.key], *source.requires})
        module.save(update_fields=["imported"])
    # With the links that were made in the admin, which may close a circle too.
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        problem = _("These modules require each other, so none could open: %(names)s.")
        raise ImportRefused(problem % {"names": " → ".join(error.args[1])}) from None
