"""The tool that tells a student where their certificate is."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.core.agents import Agent
from assistant.core.results import ToolOutput
from assistant.replies.markdown import bullets, link, paragraphs, plain
from assistant.tools.registry import ToolContext, tool
from assistant.tools.studies import studies_version
from courses.certificates.status import State, certificate_status
from courses.progress.overview import Step

MOST_STEPS = 12


@tool(
    Agent.TUTOR,
    gettext_lazy("The student’s certificate"),
    studies_version,
    volatile=True,
    cacheable=False,
)
def my_certificate(call: ToolContext) -> ToolOutput:
    """The link to the student's certificate for this course, or what is left to do for it."""
    asker = call.asker
    if (status := certificate_status(asker.student, asker.overview())) is None:
        return ToolOutput(_("This course gives no certificate on this site."), is_empty=True)
    url = reverse("course-certificate", args=[asker.course.slug])
    url = status.certificate.get_absolute_url() if status.certificate else url
    text = paragraphs(
        plain(status.summary),
        bullets(map(_step_line, status.left), MOST_STEPS),
        status.name_problem
        and f"{plain(status.name_problem)} {link(_('Account'), reverse('account'))}",
        link(_("Your certificate"), url),
        _("The course’s team can correct a mistake on it.") if status.state is State.ISSUED else "",
    )
    return ToolOutput(text, needs_a_person=status.state in (State.REVOKED, State.WAITS_FOR_DRAFTS))


def _step_line(step: Step) -> str:
    title = link(step.title, step.url) if step.is_open else plain(step.title)
    return f"{title}: {plain(step.note)}" if step.note else title
