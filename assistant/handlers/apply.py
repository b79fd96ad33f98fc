"""Apply the course to the student's own business, figures or text, or encourage them."""

from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.answers.extract import evidence_reply, section_link
from assistant.core.context import TurnContext
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.handlers.question import offer_mentor
from assistant.llm.instructions import prompt_text
from assistant.replies.markdown import link, paragraphs
from courses.search.results import Coverage, Evidence, reading_order
from memory.api import Reply, Source


def apply(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    def without_model(best: Evidence) -> Reply:
        # Most of such a message is their own case, whose words no lesson has.
        if message.is_clear and best.excerpts:
            best = replace(best, coverage=max(best.coverage, Coverage.UNSURE))
        quoted = evidence_reply(context, best)
        if not best.is_sure:
            return quoted
        leads = {
            Intent.APPLY: _("Here is the course's framework. Go through it with your own case:"),
            Intent.CALCULATE: _("Here is how the course works it out. Put in your own figures:"),
            Intent.DRAFT: _("I can't write it for you just now, but here is the frame to fill in:"),
            Intent.FEEDBACK: _("I can't judge your text just now. Check it against these points:"),
        }
        lead = leads[message.intent] if message.is_clear else ""
        return replace(quoted, text=paragraphs(lead, quoted.text, offer_mentor(context)))

    if message.is_clear:
        framework = (quote for excerpt in evidence.excerpts for quote in excerpt.quotes)
        evidence = replace(evidence, brief=reading_order([*framework, *evidence.brief]))
    # Each of these tasks asks for the model's own words.
    task = prompt_text(message.intent.value) if context.asker.course.allows_own_words else ""
    return Plan(evidence, without_model, task=task)


def encourage(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    """Plan a warm reply with one next step. A crisis is another intent, which a rule answers."""

    def without_model(best: Evidence) -> Reply:
        warmth = _(
            "That sounds tiring, and it's natural to feel that way. Many people get stuck here, "
            "and it doesn't mean that you can't do this."
        )
        if best.is_sure and not message.is_clear:
            step = evidence_reply(context, best)
        else:
            step = Reply(_one_step(context, best), Source.RULE)
        return replace(step, text=paragraphs(warmth, step.text, offer_mentor(context)))

    def polish(reply: Reply) -> Reply:
        return replace(reply, text=paragraphs(reply.text, offer_mentor(context)))

    return Plan(evidence, without_model, task=prompt_text("discouraged"), polish=polish)


def _one_step(context: TurnContext, evidence: Evidence) -> str:
    lessons = [quote for quote in evidence.nearest if not quote.lesson_key.startswith("@")]
    if evidence.is_sure and lessons:
        step = section_link(context.asker, lessons[0])
    elif resume := context.asker.overview().resume:
        step = link(resume.title, resume.url)
    else:
        return _("Take one small step: tell me where you are stuck, and we'll start there.")
    return _("Take just one small step for now: %(step)s.") % {"step": step}
