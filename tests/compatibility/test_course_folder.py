"""A course folder that ab12403 exported is imported by today's code, and nothing in it is lost."""

from datetime import datetime
from decimal import Decimal
from io import StringIO
from zoneinfo import ZoneInfo

import time_machine
from django.core.management import call_command

from budgets.models import FallbackTemplate
from courses.models import Attachment, Course, Lesson, LessonImage, Question, Role, Slot
from tests.compatibility.release import COURSE, MADE_AT
from tests.conftest import enrol


def wita(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Asia/Makassar"))


def body_of(key):
    return (COURSE / f"{key}.md").read_text().rpartition("---\n\n")[2]


def listed(rows, fields):
    return list(rows.values_list(*fields.split()))


@time_machine.travel(MADE_AT)
def test_everything_in_the_exported_folder_is_imported(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    # A folder names its mentors, but enrols nobody.
    course = Course.objects.create(slug="contoh", title="Contoh")
    enrol("mentor", course, Role.MENTOR)

    call_command("import_course", COURSE, "--slug", "contoh", "--overwrite", stdout=StringIO())

    assert listed(Course.objects, "title description language timezone") == [
        ("Kursus Contoh", "Sebuah contoh kecil.", "id", "Asia/Makassar")
    ]
    assert_lessons(course)
    assert_files()
    assert_quizzes(course)
    assert_questions()
    assert_tables(course)
    assert_template()


def assert_lessons(course):
    assert listed(course.modules, "title prerequisites__title") == [
        ("Dasar Iklan", None),
        ("Langkah Lanjut", "Dasar Iklan"),
    ]
    assert listed(Lesson.objects, "key module__title title release_day release_at") == [
        ("01-dasar/01-roas", "Dasar Iklan", "Mengukur iklan", None, None),
        ("02-lanjut/01-funnel", "Langkah Lanjut", "Funnel", 8, wita("2090-05-15 14:30")),
        ("02-lanjut/02-email", "Langkah Lanjut", "Email", None, None),
    ]
    roas, funnel, draft = Lesson.objects.all()
    assert (roas.published.body, funnel.published.body) == (body_of(roas.key), body_of(funnel.key))
    assert (draft.published, draft.body) == (None, body_of(draft.key))


def assert_files():
    for model, name in [(LessonImage, "grafik.png"), (Attachment, "anggaran.txt")]:
        stored = model.objects.get(lesson__key="01-dasar/01-roas", name__endswith=name)
        with stored.file.open() as file:
            assert file.read() == (COURSE / "01-dasar" / name).read_bytes()


def assert_quizzes(course):
    graded_and_practice = {
        "key": ("01-dasar/kuis", "02-lanjut/latihan"),
        "module__title": ("Dasar Iklan", "Langkah Lanjut"),
        "title": ("Kuis Dasar", "Latihan Funnel"),
        "description": ("Kerjakan sendiri.", ""),
        "is_published": (True, False),
        "is_graded": (True, False),
        "pass_mark": (60, 70),
        "time_limit": (45, None),
        "attempt_limit": (3, None),
        "opens_day": (1, None),
        "opens_at": (wita("2020-01-06"), None),
        "closes_day": (90, None),
        "closes_at": (wita("2090-06-30 17:00"), None),
        "review": ("when_done", "at_once"),
        "shuffles_questions": (True, False),
        "shuffles_choices": (False, True),
        "hints_first": (True, None),
    }
    assert {
        field: tuple(course.quizzes.values_list(field, flat=True)) for field in graded_and_practice
    } == graded_and_practice


def assert_questions():
    questions = Question.objects.order_by("quiz__key", "position")
    assert listed(questions, "name kind text points lesson__key feedback") == [
        ("Satu", "single", "Warna tombol contoh?", 5, "01-dasar/01-roas", "Lihat grafiknya."),
        ("Banyak", "multiple", "Mana yang media sosial?", 1, None, ""),
        ("Benar", "true_false", "Iklan selalu untung.", 1, None, ""),
        ("Isian", "short", "Sebutan lain hasil penjualan?", 1, None, ""),
        ("Angka", "numeric", "Berapa 10 dibagi 4?", 1, None, ""),
        ("Pasangan", "matching", "Pasangkan.", 1, None, ""),
        ("", "true_false", "Funnel punya tahapan.", 1, None, ""),
    ]
    keys = [question.content.answers for question in questions]
    assert [[(a.text, a.credit, a.feedback or a.match) for a in key] for key in keys] == [
        [("Hijau", 100, "Tepat."), ("Toska", 50, ""), ("Merah", 0, "Bukan.")],
        [("Instagram", 50, ""), ("TikTok", 50, ""), ("Brosur", -100, "")],
        [("true", 0, "Bisa rugi."), ("false", 100, "Betul.")],
        [("omzet", 100, ""), ("omset", 50, "")],
        [("2.5", 100, "")],
        [("CPC", 0, "klik"), ("CPM", 0, "tayangan"), ("", 0, "pesanan")],
        [("true", 100, ""), ("false", 0, "")],
    ]
    assert questions.get(kind="numeric").content.answers[0].tolerance == Decimal("0.1")


def assert_tables(course):
    assert listed(course.glossary.order_by("term"), "term definition") == [
        ("Jangkauan", "Jumlah orang, bukan tayangan."),
        ("Konversi", "Pengunjung yang menjadi pembeli."),
    ]
    answers, slots = (
        course.verified_answers.order_by("question"),
        Slot.objects.order_by("starts_at"),
    )
    assert listed(answers, "question answer lesson__key") == [
        ("Berapa target yang baik?", "Di atas **tiga**.", "01-dasar/01-roas"),
        ("Kapan sertifikat diterbitkan?", "Seminggu setelah lulus.", None),
    ]
    assert listed(answers, "wordings") == [("",), ("Sertifikat kapan jadi?\nKapan lulus?",)]
    assert listed(slots, "title starts_at ends_at capacity") == [
        ("Konsultasi", wita("2090-05-16 14:30"), wita("2090-05-16 15:15"), 5),
        ("Kelas langsung", wita("2090-05-17 19:00"), wita("2090-05-17 20:30"), None),
    ]
    assert listed(slots, "mentor__email place link description") == [
        ("mentor@example.com", "Ruang 2", "", "Bawa laporan."),
        ("", "", "https://meet.example.com/kelas", ""),
    ]


def assert_template():
    template = FallbackTemplate.objects.get(title="Tertinggal").published
    assert (template.tool, template.language) == ("my_progress", "id")
    assert template.module.title == "Dasar Iklan"
    assert template.questions.splitlines() == [
        "Saya ketinggalan materi, harus bagaimana?",
        "Saya ketinggalan banyak pelajaran",
    ]
    assert template.body == "Tenang, {{ student_name }}. Cukup satu pelajaran sehari."
