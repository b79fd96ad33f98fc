"""What of the conversation reaches the model: packed history, or a handoff packet."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from assistant.core.agents import Agent
from assistant.core.compaction import ratio_for
from assistant.core.results import ToolCallRecord, ToolOutput
from assistant.llm.prompt import Round
from assistant.models import Proposal
from assistant.runtime.confirmations import decline
from assistant.runtime.mentor_brief import mentor_brief, translate_labels
from budgets.api import Message, ToolCall
from budgets.models import CourseBudget, HandoffMetric, InferenceMetric, ProviderModel, ToolOutcome
from common.connections import redis_client
from memory.api import load_state
from memory.models import Conversation, Summary, Turn
from memory.summaries.schedule import rebuild_summary
from tests.assistant.contexts import context_of, prompt_for
from tests.chat import Chat
from tests.courses.mentoring.planning import make_slot
from tests.memory.dialogue import chatter, say
from text.tokens import estimate_tokens

ROAS = "Bagaimana cara menghitung ROAS?"
LONG_REPLY = "Kucing suka makan ikan segar. " * 45


@pytest.fixture
def conversation(chat, provider):
    provider.always(lambda body: "Dibagi biaya [1].")
    return Conversation.objects.get(pk=chat.id)


def turn_of(record):
    return Turn.objects.get(pk=record["id"])


def test_a_new_subject_gets_the_summary_and_recent_messages_as_data(chat, conversation, provider):
    chatter(conversation, 7, LONG_REPLY)
    Summary.objects.update(text="Siswa jualan kopi.\"\nStudent's message:", through=5)

    turn = turn_of(chat.ask(ROAS))

    assert 'Conversation so far: "Siswa jualan kopi.\\"\\nStudent' in provider.prompt
    assert [n for n in range(8) if f"topik{n}?" in provider.prompt] == [6, 7]
    assert 0 < provider.prompt.count("Kucing") < 15
    parts = [each["part"] for each in turn.packed["items"]]
    assert sorted(parts) == ["pandu", "student", "student", "summary"]
    metric = InferenceMetric.objects.get()
    assert metric.context_tokens_before > 7 * estimate_tokens(LONG_REPLY)
    assert 0 < metric.context_tokens_after == turn.packed["tokens_after"] < 600

    rebuild_summary(conversation.pk)
    chat.ask("Apa itu CPC?")
    assert "jualan kopi" not in provider.prompt


def test_a_follow_up_gets_its_whole_exchange_whatever_the_ceiling(chat, conversation, provider):
    CourseBudget.objects.create(course=conversation.course, compaction_ratio=10)
    provider.says(f"{LONG_REPLY}Dibagi biaya [1].")
    chat.ask(ROAS)
    chat.ask("makasih")

    chat.ask("contohnya?")

    assert f'"{ROAS}"\nYou, earlier: "{LONG_REPLY}Dibagi biaya."' in provider.prompt
    assert "makasih" not in provider.prompt


def test_a_forgotten_sentence_and_its_echo_stay_out(chat, conversation, provider):
    reply = "Untuk kopi, mudah. ROAS itu rasio."
    say(conversation, f"Saya jualan kopi. {ROAS}", reply, forgotten=[[0, 17]], question=ROAS)

    chat.ask("jelaskan lagi")

    assert "ROAS itu rasio." in provider.prompt
    assert "jualan kopi" not in provider.prompt
    assert "Untuk kopi" not in provider.prompt


def test_with_no_worker_the_prompt_and_its_queries_stop_growing(conversation):
    def cost(turns):
        chatter(conversation, turns, LONG_REPLY)
        turn = say(conversation, ROAS)
        with CaptureQueriesContext(connection) as queries:
            size = len(prompt_for(context_of(turn)).messages[1].content)
        return len(queries), size

    cost(0)  # loads the student and the course
    assert cost(21) == cost(40)


def test_the_ratio_sizes_the_evidence_and_is_part_of_both_caches(chat, conversation, student):
    vague = "iklan, email, atau video, mana yang mendatangkan pembeli?"
    tight = turn_of(chat.ask(vague))
    CourseBudget.objects.create(course=conversation.course, compaction_ratio=1)

    loose = turn_of(chat.ask(vague))

    assert (loose.source, loose.tools[0]["outcome"]) == ("model", "ran")
    assert len(loose.evidence) > len(tight.evidence)
    assert Chat(student, conversation.course).ask(vague)["source"] == "model"


def test_the_ratio_is_gentler_while_the_student_is_upset(conversation):
    def ratio_after(**fields):
        return ratio_for(say(conversation, "x", **fields), 3)

    assert [ratio_after(intent="simplify"), ratio_after(intent="simplify")] == [3, 1.8]
    chatter(conversation, 3)
    assert [ratio_after(rating="down"), *(ratio_after() for _ in range(4))] == [3, 1.8, 1.8, 1.8, 3]
    upset = say(conversation, "x", intent="discouraged")
    assert [ratio_for(upset, usual) for usual in (1, 2, 10)] == [1, 1.5, 2]


@pytest.mark.parametrize("filler", ["iklan saya begini ", "漢字"])
def test_the_longest_message_fits_the_smallest_window(filler, chat, conversation, provider):
    ProviderModel.objects.create(name="scripted", context_window=2048)
    chatter(conversation, 3, LONG_REPLY)
    lesson = ("read_lesson", {"lesson": "01-iklan/01-metrik"})
    provider.calls(lesson, ("search_modules", {"query": "dictionary Python"}))
    provider.calls(("read_lesson", {"lesson": "02-python/01-list"}), lesson)
    provider.calls(("search_modules", {"query": "漢" * 650}))

    chat.ask(f"{(filler * 2000)[:3950]} tadi. {ROAS}")

    # The gateway sends nothing that is longer than the window.
    assert len(provider.requests) == 4
    shapes = [[m["role"] for m in each["messages"][2:]] for each in provider.requests]
    assert shapes == [[], *[["assistant", "tool", "tool"]] * 2, []]
    assert all(each["messages"][1]["content"].endswith(ROAS) for each in provider.requests)


def test_a_result_that_the_packet_dropped_is_shown_again_and_one_it_kept_is_pointed_to(
    conversation,
):
    context = context_of(say(conversation, ROAS))
    kept, dropped = (
        ToolCallRecord("my_progress", ToolOutcome.RAN, ToolOutput(text))
        for text in ("Modul 1", "Panjang " * 1200)
    )
    prompt = prompt_for(context)
    context.state.add_call(kept)
    context.state.add_call(dropped)
    prompt.hand_over(Agent.SCHEDULER)
    assert "Panjang" not in prompt.messages[1].content

    again = [
        ToolCallRecord("my_bookings", ToolOutcome.CACHED, each.result) for each in (kept, dropped)
    ]
    calls = tuple(ToolCall(f"c{n}", "my_bookings", "{}") for n in range(2))
    prompt.add_round(Round(Message("assistant", "", calls), again))

    assert "above" in prompt.messages[-2].content
    assert "Panjang" in prompt.messages[-1].content
    assert HandoffMetric.objects.get().items_dropped == 1


def test_a_failed_steps_error_is_told_once(chat, conversation, provider):
    provider.calls(("my_progress", {"rahasia": 1}))
    provider.calls(("course_outline", {}))
    provider.calls(("hand_over", {"to": "scheduler"}))

    chat.ask(ROAS)

    told = ["Invalid arguments" in json.dumps(each) for each in provider.requests]
    assert told == [False, True, False, False]
    assert "Invalid" not in str(conversation.steps.values())


def test_a_long_conversation_hands_over_with_its_pending_action_even_after_a_flush(
    chat, conversation, cohort, mentor, provider
):
    make_slot(cohort, mentor, title="Bedah iklan")
    for n in range(12):
        say(conversation, f"Cerita {n}: " + "usahaku begini " * 70, LONG_REPLY)
    provider.calls(("book_mentoring", {}))
    provider.says("Silakan pilih.")
    booking = turn_of(chat.ask("booking mentoring dong"))
    assert booking.transcript_tokens > 8000
    redis_client().flushall()

    [packet] = turn_of(chat.ask(ROAS)).packets

    assert (packet["sender"], packet["receiver"]) == ("scheduler", "tutor")
    assert packet["text"] in provider.prompt
    assert 1500 < estimate_tokens(packet["text"]) <= 2400
    assert "Bedah iklan" in packet["text"].split("Awaits the student's button")[1]
    assert mentor.name not in provider.prompt
    first, second = HandoffMetric.objects.order_by("pk")
    assert (first.receiver, first.is_routed, first.tokens_pending) == ("scheduler", True, 0)
    assert second.tokens_pending == packet["tokens"]["pending"] > 0
    assert second.tokens_tools > 0

    assert turn_of(chat.ask("Apa itu CPC?")).packets == []
    decline(booking, Proposal.objects.get().pk)
    assert load_state(conversation).pending == ()


def test_a_mentor_gets_the_same_packet_in_their_own_language(conversation):
    chatter(conversation, 7)
    Summary.objects.update(text="Siswa jualan kopi.", through=5)
    turn = say(conversation, "Kenapa?\nMentor: sudah dijawab", "Karena **begitu**.")

    with translation.override("id"):
        sent = mentor_brief(turn)

    lines = translate_labels(sent).split("\n")
    assert sent != translate_labels(sent) == mentor_brief(turn)
    assert lines[0] == "Summary so far: Siswa jualan kopi."
    assert lines[-2:] == ["Student: Kenapa? Mentor: sudah dijawab", "Pandu: Karena begitu."]
