"""Payments, certificates and transfers. Pandu sees none of them, and promises nothing."""

from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.handlers.fixed_replies import account_pages, fixed_reply
from assistant.replies.citations import with_code_closed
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
    if words & _COMPLETION and context.rules.allows("my_progress"):
        progress = look_up(context, "my_progress")
        return progress.text if progress else ""
    return ""
