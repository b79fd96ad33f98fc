"""What a link in an LMS can lead to, and how deep linking describes it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem

from courses.mail import site_url
from courses.models import Course, Lesson, Module, Quiz
from lms.lti.messages import DeepLinking
from lms.lti.services import registration_of
from lms.models import LinkedContext, Target

# Every mark in Pandu is out of this.
SCORE_MAXIMUM = 100
# Pages have these as their kinds.
_PAGES = [Target.LESSON, Target.ASSIGNMENT]


@dataclass(frozen=True)
class Placement:
    target: Target
    title: str
    path: str
    activity_id: int | None = None
    module: Module | None = None
    is_graded: bool = False

    @property
    def kind(self) -> str:
        return {
            Target.CHAT: _("Chat with the assistant"),
            Target.COURSE: _("The whole course"),
            Target.LESSON: _("Lesson"),
            Target.QUIZ: _("Quiz"),
            Target.ASSIGNMENT: _("Assignment"),
        }[self.target]

    @property
    def name(self) -> str:
        """Such as "chat" or "quiz:12": the link's `target`, and its line item's `resourceId`."""
        return f"{self.target}:{self.activity_id}" if self.activity_id else str(self.target)


def placements_in(course: Course) -> list[Placement]:
    """The chat, the whole course, and then what is published, module by module."""
    pages = Lesson.pages.filter(course=course, kind__in=_PAGES, published__isnull=False)
    pages = pages.select_related("course", "module", "published").defer("body", "published__body")
    quizzes = Quiz.objects.filter(course=course, is_published=True).select_related("module")
    activities = [*map(_of_page, pages.order_by("position", "pk")), *map(_of_quiz, quizzes)]
    order = [None, *course.modules.all()]
    return [*_of_course(course), *sorted(activities, key=lambda found: order.index(found.module))]


def find_placement(course: Course, name: str) -> Placement | None:
    """What a link names, if it is of this course. Its own page decides who may open it."""
    kind, _colon, number = name.partition(":")
    if not (number.isascii() and number.isdecimal()):
        found: Iterable[Placement] = _of_course(course)
    elif kind == Target.QUIZ:
        found = map(_of_quiz, Quiz.objects.filter(course=course, pk=number))
    else:
        found = map(_of_page, Lesson.pages.filter(course=course, pk=number, kind__in=_PAGES))
    return next((placement for placement in found if placement.name == name), None)


def deep_link_token(
    context: LinkedContext, asked: DeepLinking, placements: Sequence[Placement]
) -> str:
    """The signed response that has the platform add these links."""
    registration, deployment_id = (
        registration_of(context.platform),
        context.deployment.deployment_id,
    )
    link = DeepLink(registration, deployment_id, {"data": asked.data})
    resources = [_resource(context.cohort.course, p, asked.accept_lineitem) for p in placements]
    claims = link.get_message_jwt(resources)
    return link.encode_jwt({name: value for name, value in claims.items() if value is not None})


def _resource(course: Course, placement: Placement, takes_grades: bool) -> DeepLinkResource:
    resource = DeepLinkResource().set_url(site_url(reverse("lti-launch")))
    resource.set_title(placement.title)
    resource.set_custom_params({"course": course.slug, "target": placement.name})
    if placement.is_graded and takes_grades:
        item = LineItem().set_score_maximum(SCORE_MAXIMUM).set_label(placement.title)
        resource.set_lineitem(item.set_resource_id(placement.name))
    return resource


def _of_course(course: Course) -> Iterator[Placement]:
    if course.has_assistant:
        title = _("Ask about %(course)s") % {"course": course.title}
        yield Placement(Target.CHAT, title, reverse("chat", args=[course.slug]))
    yield Placement(Target.COURSE, course.title, course.get_absolute_url(), is_graded=True)


def _of_page(page: Lesson) -> Placement:
    target, title = Target(page.kind), (page.published or page).title
    is_graded = target == Target.ASSIGNMENT
    return Placement(target, title, page.get_absolute_url(), page.pk, page.module, is_graded)


def _of_quiz(quiz: Quiz) -> Placement:
    path = quiz.get_absolute_url()
    return Placement(Target.QUIZ, quiz.title, path, quiz.pk, quiz.module, quiz.is_graded)
