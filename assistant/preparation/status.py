"""How far a course is prepared, what that cost, and what the rest will cost."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Sum
from django.utils.translation import gettext as _

from assistant.models import Preparation, PreparedReply, ReplyState
from assistant.preparation.jobs import sections_of, templates_job
from assistant.preparation.runner import lacks_templates
from budgets.api import estimate_preparing, format_rupiah, spent_on_preparing
from courses.models import Course, LikelyQuestion, PracticeCard


@dataclass(frozen=True)
class Status:
    course: Course
    # None until an estimate is accepted.
    preparation: Preparation | None
    sections: int
    read: int
    # Calls that were paid for and gave nothing.
    lost: int
    calls_left: int
    # None if there is no model to call.
    estimate_idr: Decimal | None
    spent_idr: Decimal
    questions: int
    cards: int
    dropped: int

    @property
    def is_on(self) -> bool:
        return bool(self.preparation and self.preparation.is_on)

    @property
    def obstacle(self) -> str:
        """Why nothing is being read now, or ""."""
        if self.estimate_idr is None:
            return _("No model can be called. Set PANDU_MODEL, with its key and price.")
        is_waiting = self.is_on and self.calls_left
        return self.preparation.get_obstacle_display() if self.preparation and is_waiting else ""

    def lines(self, always_estimates: bool = False) -> list[str]:
        """The figures, for the page and the command."""
        values = vars(self) | {
            "estimate": format_rupiah(Decimal(round(self.estimate_idr or 0))),
            "spent": format_rupiah(Decimal(round(self.spent_idr))),
        }
        lines = [_("Sections read: %(read)d of %(sections)d.")]
        if (self.calls_left or always_estimates) and self.estimate_idr is not None:
            lines.append(_("Estimated cost: %(estimate)s. Calls to the model: %(calls_left)d."))
        if self.preparation:
            lines.append(_("Spent so far: %(spent)s."))
            lines.append(_("Likely questions: %(questions)d. Practice cards: %(cards)d."))
        if self.dropped:
            lines.append(_("Dropped as malformed or without proof: %(dropped)d."))
        if self.lost:
            lines.append(_("Calls that gave nothing, and are not repeated unasked: %(lost)d."))
        return [line % values for line in lines]


def status_of(course: Course) -> Status:
    replies = PreparedReply.objects.filter(course=course)
    final = replies.filter(state__in=[ReplyState.STORED, ReplyState.LOST])
    states = dict(final.values_list("digest", "state"))
    sections = [section.job for section in sections_of(course, course.lessons.all())]
    templates = [templates_job(course)] if lacks_templates(course) else []
    jobs = {job.digest: job for job in (*sections, *templates)}
    left = [job for digest, job in jobs.items() if digest not in states]
    return Status(
        course=course,
        preparation=Preparation.objects.filter(course=course).first(),
        sections=len(sections),
        read=sum(states.get(job.digest) == ReplyState.STORED for job in sections),
        lost=sum(states.get(digest) == ReplyState.LOST for digest in jobs),
        calls_left=len(left),
        estimate_idr=estimate_preparing(
            (message.content for job in left for message in job.messages),
            sum(job.likely_output for job in left),
        ),
        spent_idr=spent_on_preparing(course.pk),
        questions=LikelyQuestion.objects.filter(lesson__course=course).count(),
        cards=PracticeCard.objects.filter(lesson__course=course).count(),
        dropped=replies.aggregate(total=Sum("dropped", default=0))["total"],
    )
