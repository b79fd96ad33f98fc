"""The order of a course's modules, lessons and quizzes, and which modules wait for which."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from courses.adminkit.base import lock_course
from courses.completion import complete_modules
from courses.models import Course, Lesson, Module, ModuleProgress, Quiz


def modules_of(course: Course) -> QuerySet[Module]:
    lessons = Lesson.objects.only("title", "module", "published", "position")
    return course.modules.prefetch_related(Prefetch("lessons", lessons), "quizzes")


def order_of(modules: Iterable[Module]) -> str:
    """As the page sends it: `m1 l4 l2 q1 m2 l3`, each module with its lessons and quizzes."""
    return " ".join(
        item
        for module in modules
        for item in [
            f"m{module.pk}",
            *(f"l{each.pk}" for each in module.lessons.all()),
            *(f"q{each.pk}" for each in module.quizzes.all()),
        ]
    )


@transaction.atomic
def rearrange(course: Course, seen: str, wanted: str) -> None:
    """`seen` is the order that the editor started from. Raises `ValidationError`."""
    # In the order in which an import takes them.
    lock_course(course)
    for rows in (course.lessons.all(), course.modules.all(), course.quizzes.all()):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    present, items = order_of(modules_of(course)), wanted.split()
    if present.split() == items:
        return
    if present != seen or sorted(items) != sorted(present.split()) or items[0][0] != "m":
        raise ValidationError(
            _("Not saved: the course was changed meanwhile. This is its order now.")
        )
    _store(items)
    complete_modules(ModuleProgress.objects.filter(module__course=course))


def _store(items: list[str]) -> None:
    modules: list[Module] = []
    lessons: list[Lesson] = []
    quizzes: list[Quiz] = []
    counts: Counter[tuple[str, int]] = Counter()
    for item in items:
        kind, pk = item[0], int(item[1:])
        if kind == "m":
            modules.append(Module(pk=pk, position=len(modules) + 1))
            continue
        counts[kind, len(modules)] += 1
        place = {"pk": pk, "module": modules[-1], "position": counts[kind, len(modules)]}
        if kind == "l":
            lessons.append(Lesson(**place))
        else:
            quizzes.append(Quiz(**place))
    Module.objects.bulk_update(modules, ["position"])
    Lesson.objects.bulk_update(lessons, ["module", "position"])
    Quiz.objects.bulk_update(quizzes, ["module", "position"])


def check_prerequisites(module: Module, wanted: Iterable[Module]) -> None:
    """Call it in the transaction that saves them. Raises `ValidationError`."""
    # Two editors could each add one half of a circle.
    with connection.cursor() as cursor:
        lock = f"prerequisites {module.course_id}"
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [lock])
    modules = {each.pk: each for each in module.course.modules.prefetch_related("prerequisites")}
    needs = {pk: [each.pk for each in row.prerequisites.all()] for pk, row in modules.items()}
    needs[module.pk] = [each.pk for each in wanted]
    if circle := find_circle(needs, module.pk):
        problem = _("These modules would wait for each other, so none could open: %(circle)s.")
        raise ValidationError(problem % {"circle": " → ".join(modules[pk].title for pk in circle)})


def find_circle(needs: Mapping[int, Iterable[int]], start: int) -> list[int]:
    """The shortest way from `start` back to itself, or nothing."""
    ways, reached = deque([[start]]), set()
    while ways:
        way = ways.popleft()
        for step in needs.get(way[-1], []):
            if step == start:
                return [*way, start]
            if step not in reached:
                reached.add(step)
                ways.append([*way, step])
    return []
