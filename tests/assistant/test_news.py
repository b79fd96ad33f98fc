"""Asking whether anything has been announced."""

from courses.models import Cohort
from courses.notices import announce

ASKED = "ada pengumuman baru?"


def test_the_newest_announcements_of_their_own_cohort_are_listed(chat, course, mentor):
    assert "/announcements/" not in chat.ask(ASKED)["answer"]
    for title in ["Satu", "Dua", "Tiga", "Libur [nasional]"]:
        announce(course, None, mentor, title, "Isinya.")
    other = Cohort.objects.create(course=course, name="Lain", starts_on="2020-01-01")
    announce(course, other, mentor, "Rahasia", "Isi.")

    answer = chat.ask(ASKED)["answer"]

    assert answer.index("Libur") < answer.index("Tiga") < answer.index("Dua")
    assert "Satu" not in answer
    assert "Rahasia" not in answer
