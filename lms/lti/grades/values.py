"""What a link's line item should hold."""

from collections.abc import Collection
from decimal import Decimal

from courses.activities.results import activities_of, results_of
from courses.models import CourseCompletion
from lms.lti.targets import SCORE_MAXIMUM
from lms.models import ResourceLink, Target

DONE = Decimal(SCORE_MAXIMUM)


def values_of(
    course_id: int, links: Collection[ResourceLink], users: Collection[int]
) -> dict[tuple[int, int], Decimal | None]:
    """The grades by link and user. A finished course or lesson is full marks.

    A link to what is not published or not graded is left out, so its grades stay as they are.
    """
    names = {link.pk: link.name for link in links}
    activities = [
        activity for activity in activities_of(course_id) if activity.id in names.values()
    ]
    results = results_of(users, activities)
    finished = CourseCompletion.objects.filter(course=course_id, user__in=users)
    completion = dict.fromkeys(finished.values_list("user", flat=True), DONE)
    by_name: dict[str, dict[int, Decimal | None]] = {Target.COURSE: dict(completion)}
    for activity in activities:
        grades = ((user, results[user][activity.id]) for user in users)
        by_name[activity.id] = {
            user: DONE if grade.score is None and grade.passed else grade.score
            for user, grade in grades
        }
    return {
        (link, user): by_name[name].get(user)
        for link, name in names.items()
        if name in by_name
        for user in users
    }
