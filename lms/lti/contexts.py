"""Link a platform's course to a cohort of its own, and keep what its launches tell."""

from itertools import count

from django.db import transaction
from django.utils import timezone

from courses.adminkit.base import lock_course
from courses.models import Course, User
from lms.lti.messages import Message
from lms.lti.refresh import refresh_soon
from lms.lti.targets import Placement
from lms.models import Deployment, LinkedContext, Score, Target

_LONGEST_NAME = 90


def find_context(deployment: Deployment, message: Message) -> LinkedContext | None:
    contexts = deployment.contexts.select_related("cohort__course")
    return contexts.filter(context_id=message.context.id).first()


@transaction.atomic
def link_context(deployment: Deployment, message: Message, course: Course) -> LinkedContext:
    """Link the launch's course. Of two teachers who do so at once, the first decides."""
    Deployment.objects.select_for_update(no_key=True).values("pk").get(pk=deployment.pk)
    if context := find_context(deployment, message):
        return context
    lock_course(course)
    stem = f"{deployment.platform}: {message.context.title or message.context.id}"[:_LONGEST_NAME]
    taken = set(course.cohorts.values_list("name", flat=True))
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    cohort = course.cohorts.create(
        name=next(name for name in names if name not in taken),
        starts_on=timezone.localdate(timezone=course.zone),
        is_linked=True,
    )
    return deployment.contexts.create(context_id=message.context.id, cohort=cohort)


def record_launch(
    context: LinkedContext, message: Message, placement: Placement | None, user: User
) -> None:
    """Store the services' addresses and the link. One that leads nowhere gets no grades."""
    told = {
        "title": message.context.title,
        "memberships_url": message.roster.context_memberships_url,
        "line_items_url": message.grades.lineitems,
        "grade_scopes": message.grades.scope,
    }
    if news := {name: new for name, new in told.items() if new and new != getattr(context, name)}:
        LinkedContext.objects.filter(pk=context.pk).update(**news)
        refresh_soon(context, launcher=user.pk)
    if message.link and not message.deep_linking:
        link = {
            "title": message.link.title,
            "target": placement.target if placement else Target.COURSE,
            "activity_id": placement.activity_id if placement else None,
            "line_item_url": message.grades.lineitem if placement else "",
        }
        is_known = context.links.filter(link_id=message.link.id, **link).exists()
        stored, _is_new = context.links.update_or_create(link_id=message.link.id, defaults=link)
        if stored.line_item_url and not is_known:
            Score.objects.filter(link=stored).send_again()
            refresh_soon(context, launcher=user.pk)
