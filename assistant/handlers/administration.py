"""Payments, certificates and transfers. Pandu tells what it can see, and promises nothing."""

from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.core.context import TurnContext
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.handlers.fixed_replies import account_pages, fixed_reply
from assistant.handlers.question import course_may_answer
from assistant.handlers.records import from_records
from assistant.replies.citations import with_code_closed
from assistant.replies.html import links_in
from assistant.replies.markdown import paragraphs, plain, school_contact
from assistant.replies.uncited import with_label
from assistant.tools.calls import look_up
from assistant.tools.studies import why_locked
from assistant.understand.titles import MODULE, module_named, number_after
from courses.search.results import Evidence
from memory.api import Reply, Source
from text.terms import terms

_LOCKED = frozenset(terms("terkunci kekunci dikunci gembok locked"))
_COMPLETION = frozenset(terms("sertifikat lulus kelulusan ijazah certificate graduate"))
_OWN_ACCOUNT = frozenset(terms("akun profil sandi password privasi account profile privacy"))


def administration(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    """Plan the reply. What no lesson answers is "not found", and reaches the curriculum inbox."""
    is_of_account = not _OWN_ACCOUNT.isdisjoint(terms(message.question.text))
    notes = paragraphs(
        _student_status(context, message),
        account_pages() if is_of_account else "",
        _("I can't see payments or accounts: the course's team handles those."),
        school_contact(),
    )
    source = Source.RULE if is_of_account else Source.NOT_FOUND
    plan = fixed_reply(lambda _context: notes, True, source=source)(context, message, evidence)
    return replace(plan, polish=lambda reply: reply if reply.citations else None)


def certificate(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    """Give their certificate's link or what is left, beside whatever the course says of it."""
    if not _has_certificate(context):
        return administration(context, message, evidence)
    plan = from_records("my_certificate", is_informative=True)(context, message, evidence)
    if not (record := context.state.text_result):
        return plan

    def with_record(reply: Reply) -> Reply | None:
        """A model may drop the link or a step, so only what it cites goes beside the record."""
        text = paragraphs(with_code_closed(reply.text), record.text)
        links = (*reply.links, *links_in(record.text))
        return replace(reply, text=text, links=links) if reply.citations else None

    uses_model = not message.is_clear or course_may_answer(message, evidence, True)
    return replace(plan, uses_model=uses_model, polish=with_record)


def add_student_status(context: TurnContext, message: Message, verified: Reply) -> Reply:
    """Add the student's status and the school's contact to a verified answer, under a label."""
    if not (added := paragraphs(_student_status(context, message), school_contact())):
        return verified
    label = _("Added automatically, not part of the team's answer")
    aside = with_label(context.asker.voice.apply_tone(added), label)
    return replace(verified, text=paragraphs(with_code_closed(verified.text), aside))


def _student_status(context: TurnContext, message: Message) -> str:
    """Say why a module that they mention is locked, or what they have left to finish."""
    words = set(terms(message.question.text))
    if words & _LOCKED or number_after(MODULE, message.text):
        modules = context.asker.overview().modules
        named = module_named(modules, message.text)
        states = [
            f"**{plain(module.entry.title)}**: {why_locked(module) or _('It is open to you now.')}"
            for module in ([named] if named else filter(why_locked, modules))
        ]
        return paragraphs(*states)
    tool = "my_certificate" if _has_certificate(context) else "my_progress"
    if (message.intent is Intent.CERTIFICATE or words & _COMPLETION) and context.rules.allows(tool):
        progress = look_up(context, tool)
        return progress.text if progress else ""
    return ""


def _has_certificate(context: TurnContext) -> bool:
    """Whether the course gives certificates, or gave them one before it stopped."""
    course = context.asker.course
    return course.has_certificate or course.certificates.filter(user=context.asker.student).exists()
