"""The order of a course's modules, lessons and quizzes, and which modules wait for which."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from courses.adminkit.base import lock_course
from courses.completion import complete_modules_in
from courses.models import Course, Lesson, Module, Quiz


def modules_of(course: Course) -> QuerySet[Module]:
    lessons = Lesson.objects.only("title", "kind", "module", "published", "position")
    return course.modules.prefetch_related(
        Prefetch("lessons", lessons.filter(is_archived=False)),
        Prefetch("quizzes", Quiz.objects.filter(is_archived=False)),
    )


def serialise_order(modules: Iterable[Module]) -> str:
    """Serialise the order as the page sends it: `m1 l4 l2 q1 m2 l3` (module, lesson, quiz)."""
    return " ".join(
        item
        for module in modules
        for item in [
            f"m{module.pk}",
            *(f"l{lesson.pk}" for lesson in module.lessons.all()),
            *(f"q{quiz.pk}" for quiz in module.quizzes.all()),
        ]
    )


@transaction.atomic
def rearrange(course: Course, seen: str, wanted: str) -> None:
    """Save the order `wanted`. Raises `ValidationError` if the order is no longer `seen`."""
    # In the order in which an import takes them.
    lock_course(course)
    for rows in (course.lessons.all(), course.modules.all(), course.quizzes.all()):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    current, items = serialise_order(modules_of(course)), wanted.split()
    if current.split() == items:
        return
    if current != seen or sorted(items) != sorted(current.split()) or items[0][0] != "m":
        raise ValidationError(
            _("Not saved: the course was changed meanwhile. This is its order now.")
        )
    _save_order(items)
    complete_modules_in([course.pk])


def _save_order(items: list[str]) -> None:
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
    """Raise `ValidationError` if they form a cycle. Call it in the transaction that saves them."""
    # Two editors could each add one half of a cycle.
    with connection.cursor() as cursor:
        lock = f"prerequisites {module.course_id}"
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [lock])
    modules = {row.pk: row for row in module.course.modules.prefetch_related("prerequisites")}
    needs = {pk: [other.pk for other in row.prerequisites.all()] for pk, row in modules.items()}
    needs[module.pk] = [other.pk for other in wanted]
    if circle := find_cycle(needs, module.pk):
        problem = _("These modules would wait for each other, so none could open: %(circle)s.")
        raise ValidationError(problem % {"circle": " → ".join(modules[pk].title for pk in circle)})


def find_cycle(needs: Mapping[int, Iterable[int]], start: int) -> list[int]:
    """The shortest path from `start` back to itself, or an empty list."""
    paths, reached = deque([[start]]), set()
    while paths:
        path = paths.popleft()
        for step in needs.get(path[-1], []):
            if step == start:
                return [*path, start]
            if step not in reached:
                reached.add(step)
                paths.append([*path, step])
    return []
