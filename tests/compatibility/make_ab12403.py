"""Make the example site whose backup, export and API responses are kept in `ab12403/`.

It runs against commit ab12403, not against this checkout. In a clone of that commit:

    PANDU_HOME=$(mktemp -d) python3 run.py shell --no-imports --command \
        "import runpy; runpy.run_path('PATH/TO/make_ab12403.py', run_name='__main__')"

The files stand for what users already have, so never make them again to get a test to pass.
"""

import json
import shutil
import tempfile
from datetime import timedelta
from decimal import Decimal
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from django.conf import settings
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone
from PIL import Image

from assistant import tasks
from assistant.models import MentorQuestion
from budgets.models import CourseBudget
from courses.models import ApiToken, Course, Enrolment, Lesson, Quiz, Slot, User
from courses.quizzes import attempts
from memory.models import Conversation, StoredRule
from memory.tasks import summarise
from tests.provider import Provider

KEPT = Path(__file__).parent / "ab12403"
PASSWORD = "example-password"
# Wording and markup are not public.
WORDING = {"answer_html", "html", "label", "summary"}

COURSE = {
    "course.yml": """\
title: Kursus Contoh
description: Sebuah contoh kecil.
language: id
timezone: Asia/Makassar
""",
    "01-dasar/module.yml": "title: Dasar Iklan\n",
    "01-dasar/01-roas.md": """\
---
title: Mengukur iklan
attachments: [anggaran.txt]
---
## ROAS

<!-- page 3 -->

ROAS adalah pendapatan dari iklan dibagi biaya iklan.

![Grafik ROAS](grafik.png)

## CPC

CPC adalah biaya iklan dibagi jumlah klik.
""",
    "01-dasar/anggaran.txt": "Contoh anggaran: Rp 50.000 sehari.\n",
    "01-dasar/kuis.gift": """\
// title: Kuis Dasar
// instructions: Kerjakan sendiri.
// pass mark: 60
// time limit: 45
// attempts: 3
// opens: day 1 and 2020-01-06
// closes: day 90 and 2090-06-30 17:00
// review: when done
// shuffle: questions
// hints first: yes

// lesson: 01-roas
// points: 5
::Satu::Warna tombol contoh? {=Hijau#Tepat. ~%50%Toska ~Merah#Bukan. ####Lihat grafiknya.}

::Banyak::Mana yang media sosial? {~%50%Instagram ~%50%TikTok ~%-100%Brosur}

::Benar::Iklan selalu untung. {FALSE#Bisa rugi.#Betul.}

::Isian::Sebutan lain hasil penjualan? {=omzet =%50%omset}

::Angka::Berapa 10 dibagi 4? {#2.5:0.1}

::Pasangan::Pasangkan. {=CPC -> klik =CPM -> tayangan = -> pesanan}
""",
    "02-lanjut/module.yml": "title: Langkah Lanjut\nrequires: [01-dasar]\n",
    "02-lanjut/01-funnel.md": """\
---
title: Funnel
release: day 8 and 2090-05-15 14:30
---
Funnel adalah tahapan dari kenal sampai membeli.
""",
    "02-lanjut/02-email.md": "---\ntitle: Email\ndraft: true\n---\nBagian ini belum selesai.\n",
    "02-lanjut/latihan.gift": """\
// title: Latihan Funnel
// practice: yes
// draft: yes

Funnel punya tahapan. {TRUE}
""",
    "glossary.csv": "term,definition\nKonversi,Pengunjung yang menjadi pembeli.\n"
    'Jangkauan,"Jumlah orang, bukan tayangan."\n',
    "faq.csv": "question,answer,wordings,lesson\n"
    "Kapan sertifikat diterbitkan?,Seminggu setelah lulus.,Sertifikat kapan jadi? | Kapan lulus?,\n"
    "Berapa target yang baik?,Di atas **tiga**.,,01-roas\n",
    "schedule.csv": "title,mentor,date,start,end,capacity,place,link,description\n"
    "Konsultasi,mentor@example.com,2090-05-16,14:30,15:15,5,Ruang 2,,Bawa laporan.\n"
    "Kelas langsung,,2090-05-17,19:00,20:30,,,https://meet.example.com/kelas,\n",
    "fallbacks/tertinggal.md": """\
---
title: Tertinggal
tool: my_progress
module: 01-dasar
language: id
questions:
  - Saya ketinggalan materi, harus bagaimana?
  - Saya ketinggalan banyak pelajaran
---
Tenang, {{ student_name }}. Cukup satu pelajaran sehari.
""",
}


class Person:
    def __init__(self, name, course=None, role="student", **fields):
        self.user = User.objects.create_user(
            f"{name}@example.com", PASSWORD, name=f"Example {name}", **fields
        )
        if course:
            cohort = None if role == "editor" else course.cohorts.get()
            Enrolment.objects.create(user=self.user, course=course, role=role, cohort=cohort)
        with patch("secrets.token_urlsafe", return_value=f"example-token-of-{name}"):
            ApiToken.objects.issue(self.user, "Example")
        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(self.user)

    def api(self, method, path, **body):
        sent = json.dumps(body) if body else ""
        response = self.client.generic(method, f"/api/v1/{path}", sent, "application/json")
        assert response.status_code < 300, response.content
        return response.json()

    def submit(self, path, **form):
        assert self.client.post(path, form).status_code == 302, path

    def converse(self, *messages):
        """Returns each turn with its path."""
        conversation = self.api("POST", "conversations/", course="contoh")["id"]
        path = f"conversations/{conversation}/turns/"
        turns = [self.api("POST", path, message=message) for message in messages]
        return [turn | {"path": f"{path}{turn['id']}/"} for turn in turns]

    def take(self, quiz, answers, finish=True):
        """`answers` holds, by the kind of question, what is typed or the texts that are chosen."""
        attempt, responses = attempts.start(self.user, quiz), {}
        for number, item in enumerate(attempts.items_of(attempt), 1):
            given = answers.get(item.content.kind, [])
            offered = list(item.matches) or [answer.text for answer in item.content.answers]
            is_typed = isinstance(given, str)
            responses[str(number)] = [given] if is_typed else [str(offered.index(g)) for g in given]
        attempts.record(attempt.pk, responses, finish=finish)


def main():
    number_rows_from(700_000)
    course = Course.objects.create(slug="contoh", title="Contoh")
    student, classmate = Person("student", course), Person("classmate", course)
    mentor, ops = Person("mentor", course, "mentor"), Person("ops")
    ops.user.groups.add(Group.objects.get(name="ops"))
    Person("editor", course, "editor")
    Person("owner", is_superuser=True)

    import_example_course()
    shutil.rmtree(KEPT / "course", ignore_errors=True)
    call_command("export_course", "contoh", KEPT / "course")
    CourseBudget.objects.update_or_create(course=course, defaults={"monthly_cap_idr": 250_000})
    StoredRule.objects.create(
        course=course, name="Refund", phrases="refund", text_id="Hubungi admin sekolah."
    )
    converse(student, mentor)
    book(student, classmate, mentor, course)
    study(student, classmate)
    tasks.judge_answers()
    tasks.group_questions()

    keep_responses(student=student, mentor=mentor)
    call_command("spectacular", file=KEPT / "openapi.yml")
    call_command("backup", KEPT / "backup.zip")


def number_rows_from(first):
    """Ids that no other test's rows have, since a process caches some things by id."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT setval(oid, %s) FROM pg_class WHERE relkind = 'S'", [first])


def import_example_course():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, text in COURSE.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_text(text)
        Image.new("RGB", (24, 16), "teal").save(folder / "01-dasar/grafik.png")
        call_command("import_course", folder, slug="contoh", overwrite=True)


def converse(student, mentor):
    with Provider() as provider:
        settings.OPENAI_BASE_URL, settings.PANDU_MODEL = provider.url, "scripted"
        settings.PANDU_MODEL_PRICE = (Decimal("0.15"), Decimal("0.60"))
        provider.says("ROAS adalah pendapatan dari iklan dibagi biaya iklan [1].")
        (written,) = student.converse("Apa itu ROAS?")
        provider.says("CPC adalah biaya iklan dibagi jumlah klik [1].")
        mentor.converse("Apa itu CPC?")
        settings.PANDU_MODEL = ""
    student.api("PUT", f"{written['path']}rating/", rating="up")

    *_, unanswered = student.converse(
        "aku jualan keripik di lampung",
        "Bagaimana cara menghitung CPC?",
        "Kapan sertifikat diterbitkan?",
        "Saya ketinggalan materi dasar iklan di modul 1, harus bagaimana?",
        "Bisa refund?",
        "Bagaimana cara mengurus pajak usaha?",
    )
    summarise(unanswered["conversation"])
    student.api("POST", f"{unanswered['path']}mentor/", question="Perlukah saya punya NPWP?")
    mentor.submit(MentorQuestion.objects.get().get_absolute_url(), text="Perlu, dan **gratis**.")


def book(student, classmate, mentor, course):
    """One seat through the chat, one on its page, and one that is given up again."""
    later, start = Slot.objects.get(title="Konsultasi"), timezone.now() + timedelta(days=3)
    course.cohorts.get().slots.create(
        title="Tanya jawab",
        mentor=mentor.user,
        starts_at=start,
        ends_at=start + timedelta(hours=1),
        capacity=2,
    )
    (turn,) = student.converse("aku mau booking mentoring")
    student.api("POST", f"{turn['path']}proposals/{turn['proposals'][0]['id']}/confirm/")
    student.submit(f"/slots/{later.pk}/book/", note="Soal anggaran iklan")
    classmate.submit(f"/slots/{later.pk}/book/")
    classmate.submit(f"/slots/{later.pk}/cancel-booking/")


def study(student, classmate):
    student.submit(f"/lessons/{Lesson.objects.get(key='01-dasar/01-roas').pk}/finish/")
    quiz = Quiz.objects.get(title="Kuis Dasar")
    student.take(quiz, {"single": ["Toska"], "short": "laba kotor", "true_false": ["false"]})
    nearly_all = {"single": ["Hijau"], "multiple": ["Instagram", "TikTok"], "short": "Omzet"}
    nearly_all |= {"true_false": ["false"], "numeric": "7", "matching": ["klik", "tayangan"]}
    student.take(quiz, nearly_all)
    classmate.take(quiz, {"single": ["Hijau"], "numeric": "2,5"}, finish=False)


def keep_responses(**people):
    """What the release itself answered, by who asked and for which path."""
    responses = {}
    for name, person in people.items():
        own = Conversation.objects.filter(student=person.user).order_by("created_at")
        turns = [f"conversations/{conversation.pk}/turns/" for conversation in own]
        paths = ["courses/contoh/", "conversations/", *turns]
        responses[name] = {f"/api/v1/{path}": person.api("GET", path) for path in paths}
    call_command("report", json=True, stdout=(printed := StringIO()))
    report = json.loads(printed.getvalue())
    last_only = {"days": report["days"][-1:], "weeks": report["weeks"][-1:]}
    write_json("responses.json", without_wording(responses))
    write_json("report.json", report | last_only)


def without_wording(value):
    if isinstance(value, list):
        return [without_wording(item) for item in value]
    if isinstance(value, dict):
        # A proposal's outcome is a sentence, and a tool's is a code.
        left_out = WORDING | {"outcome"} if "action" in value else WORDING
        return {key: without_wording(item) for key, item in value.items() if key not in left_out}
    return value


def write_json(name, value):
    (KEPT / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
