"""Messages that aren't about the subject: who this is, whom to contact, news and privacy.

What Pandu would say by itself goes to the model as notes, beside the evidence.
"""

from collections.abc import Callable
from dataclasses import replace

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from assistant.answers.extract import evidence_reply
from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.handlers.question import (
    Handler,
    course_may_answer,
    offer_mentor,
    with_course_answer,
)
from assistant.llm.pictures import foreseen_obstacle
from assistant.privacy.notice import notice_for
from assistant.replies.markdown import bullets, link, paragraphs, plain, school_contact
from assistant.replies.quotes import join_replies
from assistant.tools.recall import memory_link
from courses.models import Announcement
from courses.search.results import Coverage, Evidence
from memory.api import Reply, Source, has_memory

MOST_ANNOUNCEMENTS = 3


def fixed_reply(
    words: Callable[[TurnContext], str],
    is_informative: bool = False,
    offers_mentor: bool = False,
    source: Source = Source.RULE,
) -> Handler:
    """Make a handler that says fixed words. For `is_informative`, see `course_may_answer`."""

    def handler(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
        notes = words(context)

        def without_model(best: Evidence) -> Reply:
            quotes_course = course_may_answer(message, best, is_informative)
            if quotes_course and best.is_sure and not message.is_clear:
                return evidence_reply(context, best)
            reply = Reply(paragraphs(notes, offer_mentor(context) if offers_mentor else ""), source)
            return with_course_answer(context, message, best, reply) if quotes_course else reply

        return Plan(evidence, without_model, notes=notes)

    return handler


def statement(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    """Acknowledge what the student tells. In a thread, it is a detail of their last question."""
    if message.thread and message.question.follows > 0.5:
        message = replace(message, is_clear=False)
    return fixed_reply(thanks, is_informative=True)(context, message, evidence)


def picture(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    """Say how to show a picture. If one may only be the subject, the course comes first."""
    plan = fixed_reply(how_to_show, True, True)(context, message, evidence)

    def without_model(best: Evidence) -> Reply:
        if message.is_clear or best.coverage is not Coverage.UNSURE:
            return plan.without_model(best)
        notice = Reply(paragraphs(plan.notes, offer_mentor(context)), Source.RULE)
        return join_replies(evidence_reply(context, best), notice)

    return replace(plan, without_model=without_model)


def contact(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    return fixed_reply(identity, True, not school_contact())(context, message, evidence)


def identity(context: TurnContext) -> str:
    who = _("I'm %(name)s, an automated assistant, not a person. I answer from this course.")
    return paragraphs(who % {"name": plain(context.asker.voice.name)}, school_contact())


def capabilities(context: TurnContext) -> str:
    abilities = _(
        "I can explain and sum up lessons, give you practice questions, show your "
        "scores, progress and schedule, and help you book a mentor."
    )
    return paragraphs(identity(context), abilities)


def invitation(context: TurnContext) -> str:
    return _("Of course. What would you like to ask? Just type your question.")


def trouble(context: TurnContext) -> str:
    advice = _(
        "Sorry about that. Try loading the page again. If it still doesn't work, tell the "
        "course's team which page it is and what you see."
    )
    return paragraphs(advice, school_contact())


def how_to_show(context: TurnContext) -> str:
    if foreseen_obstacle(context.asker.student, context.asker.course):
        return _(
            "I can't see pictures just now. Type what it shows, such as the figures or the exact "
            "error text. Or attach it with the picture button, and pass it to a mentor."
        )
    return _(
        "I see a picture only with the message that it comes with. Attach it with the picture "
        "button beside the box, or type the figures or the exact error text."
    )


def thanks(context: TurnContext) -> str:
    """Thank the student, without repeating a fact that they may yet delete."""
    asker = context.asker
    if not (context.turn.statements.exclude(topic="").exists() and has_memory(asker.student.pk)):
        return _("Thanks for telling me! What can I help you with?")
    words = _("Thanks for telling me! I'll keep that in mind. What can I help you with?")
    return paragraphs(words, memory_link(asker))


def news(context: TurnContext) -> str:
    asker = context.asker
    readable = Announcement.objects.readable_by(asker.student).filter(page__course=asker.course)
    if not (newest := list(readable.select_related("page__course")[:MOST_ANNOUNCEMENTS])):
        return _("There are no announcements yet.")
    lines = (
        f"{link(post.page.title, post.page.get_absolute_url())} "
        f"({date_format(timezone.localtime(post.created_at, asker.zone), 'j F Y')})"
        for post in newest
    )
    every = link(_("All announcements"), reverse("announcements", args=[asker.course.slug]))
    return paragraphs(_("The latest announcements:"), bullets(lines), every)


def privacy(context: TurnContext) -> str:
    notice = notice_for(context.asker.student)
    lines = [_("Your messages go to no AI provider. Answers are quoted from the course.")]
    if notice.uses_model and notice.providers:
        sent = _("Your messages, and what Pandu knows of your studies, go to AI at %(providers)s.")
        lines = [sent % {"providers": plain(notice.provider_names)}]
    lines.append(_("Your mentors and the school’s staff can read this chat."))
    if days := notice.conversation_days:
        kept = ngettext(
            "It is deleted after %(days)s day without use.",
            "It is deleted after %(days)s days without use.",
            days,
        )
        lines.append(kept % {"days": days})
    return paragraphs(" ".join(lines), account_pages())


def account_pages() -> str:
    return _(
        "You can change your name and password under %(account)s. Under %(privacy)s you can "
        "see who reads your chats and how long they are kept, download your data or delete "
        "your account."
    ) % {
        "account": link(_("Account"), reverse("account")),
        "privacy": link(_("Privacy"), reverse("privacy")),
    }
