"""Messages about an assignment: where it stands, coaching a draft, and a plea to write it."""

from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.answers.extract import section_link
from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.core.results import ToolOutput
from assistant.handlers.question import offer_mentor
from assistant.handlers.records import from_records
from assistant.llm.instructions import prompt_text
from assistant.replies.assignments import feedback_text, rubric_text, status_line
from assistant.replies.citations import with_code_closed
from assistant.replies.html import links_in
from assistant.replies.markdown import bullets, link, paragraphs
from assistant.replies.quotes import join_replies, quote_reply
from assistant.replies.uncited import with_label
from assistant.tools.assignments import instructions_of, lessons_behind, status_text
from assistant.tools.calls import look_up, run_as
from assistant.tools.private_answers import is_withheld
from assistant.tools.registry import SEARCH
from assistant.understand.assignments import assignments_meant
from assistant.understand.intents.features import MOST_WORDS, PASTED_WORDS, without_pasted
from courses.assignments.entries import AssignmentEntry
from courses.search.results import Evidence, Excerpt, Reranking, reading_order
from memory.api import Reply, Source

TOOL = "my_assignments"
# Characters of the instructions, in a reply without a model.
LONGEST_QUOTED = 600


def assignment_status(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    """Tell the dates, status and released mark. Of one assignment, also what it asks for."""
    plan = from_records(TOOL, is_informative=evidence.is_sure)(context, message, evidence)
    record = context.state.text_result
    if not record or record.is_empty:
        return plan
    entries = assignments_meant(context.asker, message.text)

    def with_status(reply: Reply) -> Reply:
        """A model may drop or miscopy a date, so the record and its link go under its words."""
        status, cited = status_text(entries), {each.quote.lesson_id for each in reply.citations}
        if cited and cited.isdisjoint(entry.id for entry in entries) and not message.is_clear:
            return reply  # it was a question for the lessons after all
        text = paragraphs(with_code_closed(reply.text), status)
        return replace(reply, text=text, links=(*reply.links, *links_in(status)))

    if len(entries) > 1 or not entries[0].is_open:
        return replace(plan, polish=with_status)
    entry = entries[0]

    def without_model(best: Evidence) -> Reply:
        reply = plan.without_model(best)
        if reply.citations or not entry.status.can_hand_in:
            return reply
        return join_replies(reply, _what_it_asks(context, entry))

    brief = reading_order([*instructions_of(context.asker.index, entry.id), *evidence.brief])
    return replace(
        plan,
        evidence=replace(evidence, brief=brief),
        notes=rubric_text(entry.rubric, with_levels=True) if context.has_model else "",
        without_model=without_model,
        polish=with_status,
    )


def add_own_status(context: TurnContext, message: Message, verified: Reply) -> Reply:
    """Add the student's own dates and marks to a verified answer, which is the same for all."""
    record = look_up(context, TOOL) if context.rules.allows(TOOL) else None
    if not record or record.is_empty:
        return verified
    aside = with_label(record.text, _("Added automatically, not part of the team's answer"))
    return replace(verified, text=paragraphs(with_code_closed(verified.text), aside))


def coach(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    """Check a pasted or saved draft against the rubric. With no draft, no model is asked."""
    if (entry := _entry_for(context, message)) is None:
        return _ask_which(context, message)
    draft = entry.status.draft
    saved = draft.text.strip() if draft and not _has_pasted(message) else ""
    is_kept_back = bool(draft and saved and is_withheld(context.asker.student, draft.saved_at))
    has_own = _has_pasted(message) or len(message.text.split()) > MOST_WORDS or context.reading
    if is_kept_back and context.has_model and not has_own:
        lead = _(
            "You saved this draft while outside AI was off, so I keep it from the AI. "
            "Change and save it, or paste it here, to have it checked."
        )
        return _frame(context, entry, lead)
    if not (saved or has_own):
        lead = _(
            "I have no text of yours to check, and I can't open files or links. "
            "Paste it here, or save it as a draft on the assignment's page."
        )
        return _frame(context, entry, lead)
    plan = _frame(
        context, entry, _("I can't judge your text just now. Check it against these points:")
    )
    is_sent = saved and not is_kept_back
    notes = paragraphs(
        status_line(entry),
        rubric_text(entry.rubric, with_levels=True),
        feedback_text(entry),
        f"The student's saved draft:\n{saved}" if is_sent else "",
    )
    has_unread = draft and is_sent and (draft.links or draft.files.exists())

    def with_caution(reply: Reply) -> Reply:
        caution = _("This is advice, not a mark. Your mentor marks %(title)s.")
        text = paragraphs(
            with_code_closed(reply.text),
            _("I read only the text that you typed, not your files or links.")
            if has_unread
            else "",
            caution % {"title": link(entry.title, entry.url)},
        )
        return replace(reply, text=text, links=(*reply.links, entry.url))

    task = prompt_text("coaching")
    return replace(plan, uses_model=True, task=task, notes=notes, polish=with_caution)


def decline_to_write(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    """Give what the work needs in its place. No model is asked, so none can be talked round."""
    lead = _(
        "I won't write an assignment for you, but I can check your own draft, however rough. "
        "Here is what to start from:"
    )
    if (entry := _entry_for(context, message)) is None:
        return _ask_which(context, message, lead)
    return _frame(context, entry, lead)


def _entry_for(context: TurnContext, message: Message) -> AssignmentEntry | None:
    """The one that is meant. Of several: the last with a draft, or the only one still to do."""
    if not context.rules.allows(TOOL):
        return None
    entries = [entry for entry in assignments_meant(context.asker, message.text) if entry.is_open]
    to_do = [entry for entry in entries if entry.status.can_hand_in] or entries
    drafts = {e.status.draft.saved_at: e for e in to_do if e.status.draft and e.status.draft.text}
    if drafts:
        return drafts[max(drafts)]
    return to_do[0] if len(to_do) == 1 else None


def _ask_which(context: TurnContext, message: Message, lead: str = "") -> Plan:
    if not context.rules.allows(TOOL):
        return from_records(TOOL)(context, replace(message, is_clear=True), Evidence())
    entries = assignments_meant(context.asker, message.text) or context.asker.assignments
    which = _("Which assignment do you mean? Name it, or ask me on its page.")
    text = paragraphs(lead, status_text(entries), which if any(e.is_open for e in entries) else "")
    return Plan(Evidence(), lambda _best: Reply(text, Source.EXTRACT), uses_model=False, notes=text)


def _frame(context: TurnContext, entry: AssignmentEntry, lead: str) -> Plan:
    """Plan a reply with no model: the instructions, the rubric, any feedback, and the lessons."""
    asker, taught = context.asker, _teaching(context, entry)

    def without_model(_best: Evidence) -> Reply:
        sections = dict.fromkeys(section_link(asker, quote) for quote in taught.nearest)
        rest = paragraphs(
            rubric_text(entry.rubric),
            feedback_text(entry),
            _("Worth reading again:") if sections else "",
            bullets(sections),
            status_line(entry),
            offer_mentor(context),
        )
        parts = (
            Reply(lead, Source.EXTRACT),
            _what_it_asks(context, entry),
            Reply(rest, Source.EXTRACT),
        )
        return join_replies(*parts)

    asked = instructions_of(asker.index, entry.id) if context.rules.allows(SEARCH) else ()
    quotes = reading_order([*asked, *taught.quotes])
    evidence = Evidence(quotes, quotes, nearest=taught.nearest)
    return Plan(evidence, without_model, uses_model=False, notes=status_line(entry))


def _teaching(context: TurnContext, entry: AssignmentEntry) -> Evidence:
    def run(deadline: float) -> ToolOutput:
        found = lessons_behind(context.asker.index, entry.title, entry.rubric, deadline)
        evidence = Evidence(
            reading_order(quote for each in found for quote in each.quotes),
            nearest=tuple(quote for each in found for quote in each.nearest),
            reranking=Reranking.NONE if any(e.is_partial for e in found) else Reranking.FULL,
        )
        return ToolOutput(evidence=evidence)

    key = f"behind {entry.title} {entry.rubric}"
    result = run_as(context, SEARCH, key, run) if context.rules.allows(SEARCH) else None
    return (result and result.evidence) or Evidence()


def _what_it_asks(context: TurnContext, entry: AssignmentEntry) -> Reply:
    quotes = instructions_of(context.asker.index, entry.id, LONGEST_QUOTED)
    if not (quotes and context.rules.allows(SEARCH)):
        return Reply("", Source.EXTRACT)
    lead = Reply(_("The instructions say:"), Source.EXTRACT)
    return join_replies(lead, quote_reply([Excerpt(quotes[:1], quotes)]))


def _has_pasted(message: Message) -> bool:
    """Whether it holds a text in quotation marks, or after a colon or its first line."""
    request = without_pasted(message.text).strip().partition("\n")[0]
    return len(message.text.split()) - len(request.split()) >= PASTED_WORDS
