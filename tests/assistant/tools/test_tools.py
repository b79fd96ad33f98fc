"""The tools answer from the course's records, as the student, with a model or without."""

import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.models import Proposal
from assistant.tools.registry import TOOLS
from assistant.understand.periods import period_in
from assistant.understand.titles import MODULE, number_after
from budgets.gateway.names import NameMasker
from common.times import span
from content.questions import ReviewTime
from courses.mentoring.bookings import book
from courses.models import Booking, Cohort, GlossaryEntry, Quiz, User
from courses.notices import publish_glossary
from courses.quizzes import attempts
from memory.models import Turn
from tests.chat import Chat
from tests.courses.mentoring.planning import LINK, WIB, in_days, make_slot
from tests.transfer.uploads import import_quiz

FRIDAY = date(2027, 5, 14)
GIFT = b"// title: Kuis iklan\n\nSingkatan biaya per klik? {=CPC-rahasia####Lihat lagi metriknya.}"


def tools_of(record):
    return [each["name"] for each in Turn.objects.get(pk=record["id"]).tools]


@pytest.fixture
def quiz(course):
    import_quiz(course.modules.first(), "kuis.gift", GIFT)
    Quiz.objects.update(is_published=True, attempt_limit=2, review=ReviewTime.AT_ONCE)
    return Quiz.objects.get()


def sit(user, quiz, answer):
    attempts.record_responses(attempts.start_attempt(user, quiz).pk, {"1": [answer]}, finish=True)


def result_of(provider, chat, name, **arguments):
    provider.calls((name, arguments))
    provider.says("Begitu.")
    chat.ask("Apa itu ROAS?")
    return provider.prompt


def test_the_next_session_is_given_in_the_students_zone(chat, student, cohort, mentor):
    make_slot(cohort, mentor, in_days(2), title="Bedah *iklan*")
    other = Cohort.objects.create(course=cohort.course, name="Lain", starts_on=FRIDAY)
    make_slot(other, None, in_days(1), title="Angkatan lain")
    User.objects.filter(pk=student.pk).update(timezone="Asia/Makassar")

    record = chat.ask("Kapan mentoring berikutnya?")

    assert (record["source"], tools_of(record)) == (
        "extract",
        ["search_modules", "mentoring_schedule"],
    )
    assert "20.00–21.00 WITA" in record["answer"]
    assert "Bedah *iklan*</a>" in record["answer_html"]
    assert "Angkatan lain" not in record["answer"]
    assert "meet.example.com" not in record["answer"]


def test_a_moved_slot_shows_at_once_and_a_short_follow_up_narrows_it(chat, cohort, mentor):
    slot = make_slot(cohort, mentor, in_days(1))
    make_slot(cohort, mentor, in_days(2), title="Sesi kedua")
    chat.ask("Kapan mentoring berikutnya?")
    cohort.slots.filter(pk=slot.pk).update(starts_at=in_days(1, 8))

    assert "08.00" in chat.ask("Kapan mentoring berikutnya?")["answer"]
    narrowed = chat.ask("kalau lusa?")["answer"]
    assert "Sesi kedua" in narrowed
    assert "08.00" not in narrowed


def test_a_class_has_its_link_and_later_its_recording(chat, cohort, mentor):
    make_slot(cohort, mentor, in_days(1), capacity=None)
    make_slot(cohort, mentor, in_days(-1), capacity=None, recording_url="https://v.example.com/1")

    assert "https://meet.example.com/abc" in chat.ask("link zoom besok mana ya")["answer_html"]
    assert 'href="https://v.example.com/1"' in chat.ask("kmrn ada rekamannya ga")["answer_html"]


def test_booking_and_cancelling_are_only_proposed(chat, student, cohort, mentor):
    tomorrow, later = (make_slot(cohort, mentor, in_days(n)) for n in (1, 3))
    book(student, later.pk)

    assert tools_of(chat.ask("booking mentoring besok")) == ["search_modules", "book_mentoring"]
    assert tools_of(chat.ask("batalin booking mentoring saya dong"))[-1] == "cancel_booking"

    proposed = set(Proposal.objects.values_list("action", "slot"))
    assert proposed == {("book_mentoring", tomorrow.pk), ("cancel_booking", later.pk)}
    assert [each.slot for each in Booking.objects.held()] == [later]


def test_a_model_gets_no_name_or_link_and_the_student_gets_both(chat, cohort, mentor, provider):
    slot = make_slot(cohort, mentor, in_days(1), capacity=None)
    provider.calls(("mentoring_schedule", {}))
    provider.says("Dengan PERSON1, [di sini](<LINK2>), bukan [ini](https://evil.example.com).")
    provider.says("Dibagi biaya [1].")

    html = chat.ask("When is the next live class?")["answer_html"]
    assert span(slot.starts_at, slot.ends_at, WIB) in provider.prompt
    chat.ask("Apa itu ROAS?")

    assert f'Dengan {mentor.name}, <a href="{LINK.replace("&", "&amp;")}"' in html
    assert html.count("<a ") == 1
    sent = json.dumps(provider.requests)
    assert [each for each in (mentor.name, "meet.example.com") if each in sent] == []


def test_a_date_that_the_model_made_up_gives_way_to_the_schedule(chat, cohort, mentor, provider):
    make_slot(cohort, mentor, in_days(1))
    provider.says("Senin tanggal 77, jam 3 pagi. Sampai jumpa.")

    record = chat.ask("Kapan mentoring berikutnya?")

    assert record["source"] == "extract"
    assert "19.00" in record["answer"]


def test_each_student_gets_their_own_score(chat, student, classmate, course, quiz):
    sit(student, quiz, "CPC-rahasia")
    sit(classmate, quiz, "CPM")

    assert "**100**" in chat.ask("nilai kuis saya berapa")["answer"]
    assert "**0**" in Chat(classmate, course).ask("nilai kuis saya berapa")["answer"]


def test_a_review_shows_only_what_the_quiz_page_would(chat, student, quiz):
    why = "knp jawaban kuisku no 1 salah?"
    assert "rahasia" not in chat.ask(why)["answer"]
    sit(student, quiz, "CPM")
    assert all(each in chat.ask(why)["answer"] for each in ("CPC-rahasia", "Lihat lagi"))

    Quiz.objects.update(review=ReviewTime.NEVER)
    withheld = chat.ask(why)["answer"]
    assert "**0**" in withheld
    assert not any(each in withheld for each in ("rahasia", "Lihat lagi", "Singkatan"))


@pytest.mark.parametrize(
    ("about", "answer"),
    [
        ("nomor 1 di percobaan pertama", "keliru-satu"),
        ("kuis nomor 1 percobaan ke-2", "keliru-dua"),
        ("percobaan kedua soal mana yang salah", "keliru-dua"),
        ("first attempt number 1", "keliru-satu"),
        ("attempt 2 question 1", "keliru-dua"),
        ("soal 1 percobaan terakhir", "keliru-tiga"),
        ("nomor 1", "keliru-tiga"),
        ("nomor 1 percobaan keempat", None),
    ],
)
def test_a_review_shows_the_attempt_that_is_named(chat, student, quiz, provider, about, answer):
    Quiz.objects.update(attempt_limit=None)
    answers = ["keliru-satu", "keliru-dua", "keliru-tiga"]
    for each in answers:
        sit(student, Quiz.objects.get(), each)

    shown = result_of(provider, chat, "review_quiz_attempt", about=about)

    assert [each for each in answers if each in shown] == ([answer] if answer else [])
    assert ("belum menyelesaikan percobaan ke-4" in shown) == (answer is None)


def test_an_earlier_attempt_is_followed_up_and_keeps_to_the_review_setting(chat, student, quiz):
    sit(student, quiz, "keliru-satu")
    sit(student, quiz, "keliru-dua")
    first = "kenapa jawaban kuisku di percobaan pertama salah?"

    assert "keliru-satu" in chat.ask(first)["answer"]
    assert "keliru-satu" in chat.ask("kalau nomor 1?")["answer"]
    assert "keliru-dua" in chat.ask("kalau percobaan kedua?")["answer"]
    Quiz.objects.update(review=ReviewTime.NEVER)
    withheld = chat.ask(first)["answer"]
    assert "percobaan ke-1" in withheld
    assert not any(each in withheld for each in ("keliru", "rahasia"))


def test_a_module_is_listed_by_its_number_and_a_lock_is_explained(chat, course):
    first, second = course.modules.all()
    opened = chat.ask("modul 2 isinya apa")
    second.prerequisites.add(first)

    assert tools_of(opened) == ["search_modules", "course_outline"]
    assert "02-python/02-dictionary" in opened["answer"]
    assert "01-iklan" not in opened["answer"]
    assert "02-python" not in chat.ask("modul 2 isinya apa")["answer"]
    assert f"“{first.title}”" in chat.ask("progres belajarku udah sampai mana")["answer"]


def test_a_lesson_is_read_only_if_it_is_open(chat, course, provider):
    title = course.lessons.get(key="02-python/02-dictionary").title
    assert f'From "{title}' in result_of(provider, chat, "read_lesson", lesson=title)

    course.lessons.filter(key="02-python/02-dictionary").update(release_day=30)
    assert f'From "{title}' not in result_of(provider, chat, "read_lesson", lesson=title)


def test_a_term_comes_from_the_glossary(chat, course, provider):
    GlossaryEntry.objects.create(course=course, term="Boncos", definition="Rugi di lapak.")
    publish_glossary(course)

    assert "Rugi di lapak." in result_of(provider, chat, "define_term", term="boncos")


def test_no_argument_can_name_a_person_or_a_course():
    names = {name for each in TOOLS.values() for name in each.spec.parameters["properties"]}

    assert names <= {
        "expression",
        "about",
        "query",
        "question",
        "term",
        "lesson",
        "section",
        "module",
        "review",
    }


@pytest.mark.parametrize(
    ("text", "days", "hour"),
    [
        ("bsk sore", [15], 16),
        ("besok lusa", [16], None),
        ("ntar malem", [14], 19),
        ("minggu depan hari rabu", [19], None),
        ("hari minggu ini", [16], None),
        ("sabtu abis maghrib", [15, 22, 29], 19),
        ("malam minggu", [15, 22, 29], 20),
        ("senin kemarin", [10], None),
        ("tgl 20 jam 7 malam", [20], 19),
        ("May 21, or 2027-05-25", [21, 25], None),
        ("31 Februari", [], None),
    ],
)
def test_days_and_hours_as_students_say_them(text, days, hour):
    period = period_in(text, FRIDAY)

    assert sorted(each.day for each in period.days if each.month == 5) == days
    assert (hour in period.hours and 7 not in period.hours) if hour else not period.hours


@given(st.lists(st.sampled_from(["tanggal", "jam", "99", "0", "/", "-", "mei", "²", "modul", "٣"])))
def test_any_words_give_a_period_and_a_number_or_none(words):
    text = " ".join(words)

    assert all(abs((day - FRIDAY).days) < 200 for day in period_in(text, FRIDAY).days)
    assert (number_after(MODULE, text) or 0) >= 0


@given(st.lists(st.sampled_from(["Dina", "Dina S.", "Dinas", " ", ".", "<", ">", LINK, "\n"])))
def test_the_masker_hides_every_link_and_gives_back_what_it_hid(parts):
    masker, text = NameMasker(["Dina", "Dina S."]), " ".join(parts)

    hidden = masker.hide(text)

    assert "https" not in hidden
    assert "Dina " not in f"{hidden} "
    assert masker.reveal(hidden) == text
