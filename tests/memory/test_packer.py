"""For any history, the packed context and the handoff packet fit their budgets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory.handoff import Section, pack_handoff, section_tokens
from memory.history import Exchange, History
from memory.needs import HistoryQuery, conversation_items, recalled_items
from memory.packer import (
    Item,
    Part,
    allocate,
    history_ceiling,
    pack_history,
    render,
    shorten,
    tokens_of,
)
from text.tokens import estimate_tokens

pytestmark = pytest.mark.quick

texts = st.builds(
    lambda text, times: text * times, st.text('ab 1."\n\\é漢', min_size=1), st.integers(1, 150)
)
said = [each for each in Part if each not in (Part.PENDING, Part.RESULT)]
items = st.lists(
    st.builds(Item, st.sampled_from(said), texts, st.integers(0, 9), st.booleans()), max_size=20
)


def many(part, count=60):
    return [Item(part, f"butir {n:02} " + "kata " * 10) for n in range(count)]


@given(items, st.integers(0, 1000), st.integers(-10, 4000))
def test_history_passes_its_ceiling_only_for_what_is_required_and_never_its_room(
    items, ceiling, room
):
    packed = pack_history(items, ceiling, room)
    required = [each for each in items if each.is_required]

    assert estimate_tokens(render(packed)) <= max(min(room, max(ceiling, tokens_of(required))), 0)
    assert render(packed).count("\n") == max(len(packed) - 1, 0)
    assert tokens_of(required) > room or set(required) <= set(packed)


@given(items, st.lists(texts, max_size=9), st.integers(1500, 3000))
def test_a_packet_fits_and_keeps_every_pending_action(items, actions, budget):
    pending = [Item(Part.PENDING, each) for each in actions]

    packet = pack_handoff([*items, *pending], budget)

    kept = [each.text for each in packet if each.part is Part.PENDING]
    assert estimate_tokens(render(packet)) <= budget
    assert kept == actions if tokens_of(pending) <= budget else len(kept) == len(actions)
    assert all(each in items for each in packet if not each.is_required)
    dropped = [each for each in items if not each.is_required and each not in packet]
    assert all(each.tokens > budget - tokens_of(packet) for each in dropped)


@given(st.integers(0, 5000), st.lists(st.tuples(st.integers(0, 3000), st.integers(1, 50))))
def test_shares_waste_nothing_and_exceed_nothing(total, wants):
    needs, shares = ({n: want[side] for n, want in enumerate(wants)} for side in (0, 1))

    given = allocate(total, needs, shares)

    assert sum(given.values()) == min(total, sum(needs.values()))
    assert all(given[each] <= needs[each] for each in needs)


@given(texts, st.integers(0, 300))
def test_a_shortened_text_fits(text, tokens):
    assert estimate_tokens(shorten(text, tokens)) <= tokens


def test_a_long_message_keeps_its_opening_and_its_question():
    short = shorten(f"Modal saya 1500000. {'bla ' * 900}Apa itu ROAS?", 40)

    assert short.startswith("Modal saya 1500000.")
    assert short.endswith("Apa itu ROAS?")


def test_a_full_packet_is_split_by_its_shares_and_drops_the_least_relevant():
    offered = [*many(Part.STUDENT), *many(Part.FACT), *many(Part.NOTE), *many(Part.PENDING, 9)]

    packet = pack_handoff(offered, 2400)

    shares = [tokens / 24 for tokens in section_tokens(packet).values()]
    assert all(abs(a - b) <= 1.5 for a, b in zip(shares, [40, 25, 25, 10], strict=True))
    facts = [each for each in packet if each.part is Part.FACT]
    assert facts == many(Part.FACT, len(facts))


def test_an_unused_share_goes_to_the_others():
    sizes = section_tokens(pack_handoff([*many(Part.STUDENT, 99), *many(Part.FACT, 99)], 2400))

    assert abs(sizes[Section.SUMMARY] - 2400 * 40 / 65) < 30
    assert abs(sizes[Section.PROFILE] - 2400 * 25 / 65) < 30


def test_the_ceiling_follows_the_ratio_and_stops_growing():
    assert [history_ceiling(n, 3) for n in (0, 1500, 2700, 10**6)] == [150, 500, 900, 900]
    assert history_ceiling(10**6, 1.5) == 1800


def test_history_is_filled_in_order_of_need_and_not_just_to_fill_it():
    reply = "Rumus ROAS memakai pendapatan. Kucing suka ikan."
    exchanges = (Exchange(8, "Pesan delapan", reply), Exchange(5, "Pesan lima"))
    past = History("Siswa belajar iklan.", 5, 0, exchanges)
    offered = [
        *recalled_items(["Jualan kopi"]),
        *conversation_items(past, HistoryQuery("rumus ROAS")),
    ]
    by_need = ["Jualan kopi", past.summary, "Pesan delapan", "Rumus ROAS memakai pendapatan."]

    for count in range(1, 5):
        packed = pack_history(offered, tokens_of(offered[:count]), 9000)
        assert [each.text for each in packed] == by_need[:count]
    assert len(pack_history(offered, 9000, 9000)) == 4


def test_a_reply_that_may_repeat_a_forgotten_fact_is_left_out():
    past = History(
        doubted_through=1, exchanges=(Exchange(1, "Apa itu ROAS?", "ROAS usaha kopimu."),)
    )

    assert [each.part for each in conversation_items(past, HistoryQuery("ROAS"))] == [Part.STUDENT]
