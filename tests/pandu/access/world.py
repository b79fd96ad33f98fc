"""One of everything that an address can name."""

from io import BytesIO
from pathlib import Path

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from PIL import Image

from assistant.models import Action, CourseVoice
from assistant.runtime.mentor_questions import send_question
from assistant.staff.curriculum.groups import group_new_turns
from assistant.staff.inbox.replies import send_reply
from assistant.staff.inspection.access import open_turn
from assistant.tools.proposals import propose
from budgets.api import learn_sight
from budgets.controls.changes import TASK, change_setting
from budgets.models import (
    CohortBudget,
    CourseBudget,
    Provider,
    Setting,
    SettingProposal,
    SiteBudget,
)
from content.pictures import read_picture, read_screenshot
from courses.adminkit import unsaved_pictures
from courses.attachments import attach_picture, attach_quiz_picture, set_attachments
from courses.mentoring.bookings import book
from courses.models import ApiToken, Course, Lesson, Mail, Quiz, School, Upload
from courses.notices import announce
from courses.people.passwords import mailed_link
from courses.quizzes import attempts
from courses.school import store_logo
from lms.encryption import Secret
from lms.models import FollowedCourse, Platform, PlatformInvitation, ToolKey
from memory.models import StoredRule, Turn, TurnPicture
from tests.chat import Chat
from tests.courses.assignments.samples import hand_in, make_assignment
from tests.courses.mentoring.planning import make_slot
from tests.transfer.uploads import import_quiz


def build(cast, course, provider):
    """The parts of addresses by name. A model's name gives the key of its first row."""
    student, mentor, editor = cast["student"], cast["mentor"], cast["editor"]
    cohort, lesson = course.cohorts.get(), course.lessons.first()
    image = attach_picture(lesson, "a.png", read_picture(_png()))
    set_attachments(lesson, {"a.py": Path(__file__)})
    lesson.drafts.create(title="Draf", body="Isi")
    course.glossary.create(term="ROAS", definition="Imbal hasil iklan.")
    announcement = announce(course, cohort, mentor, "Kabar", "Isi")
    import_quiz(lesson.module, "kuis.gift", b"Benar?{T}")
    drawing = read_picture(_png())
    attach_quiz_picture(Quiz.objects.get(), drawn := drawing.name_after("a"), drawing)
    Quiz.objects.update(is_published=True, description=f"![]({drawn})")
    attempts.record_responses(
        attempts.start_attempt(student, Quiz.objects.get()).pk, {}, finish=True
    )
    hand_in(student, assignment := make_assignment(course), files=["a.txt"])
    slot = make_slot(cohort, mentor, capacity=3)
    make_slot(cohort, mentor, capacity=None)
    book(student, slot.pk)
    Upload.objects.create(course=course, files=[["a.pdf", "imports/a"]])
    FollowedCourse.objects.create(course=course, remote_id=2, token=Secret.of("rahasia"))
    ApiToken.objects.issue(student, "skrip")
    Mail.objects.create(to=student.email, subject="Halo")
    school = School.objects.create(pk=1, logo=store_logo(read_picture(_png())))

    CourseVoice.objects.create(course=course)
    SiteBudget.objects.get_or_create(pk=1)
    CohortBudget.objects.get_or_create(cohort=cohort)
    CourseBudget.objects.get_or_create(course=course)
    change_setting(Setting("replays", tool="search_modules"), 4, TASK, "")
    SettingProposal.objects.create(
        course=course,
        name="compaction_ratio",
        before=3,
        after=2,
        grounds={"quality": 0.7, "judged": 20},
    )
    template = course.fallback_templates.create(title="Cari", tool="search_modules", body="Isi")
    template.versions.create(number=1, **template.wording())
    template.drafts.create(**template.wording())
    chat = Chat(student, course)
    provider.says("Dibagi biaya [1].")
    # Not the newest, so that answering it again starts nothing.
    turn = chat.ask("Apa itu ROAS?")["id"]
    chat.ask("terima kasih")
    chat.ask("Saya jualan kopi")
    TurnPicture.objects.create(
        turn_id=turn, number=1, jpeg=read_screenshot(_png()).content, width=8, height=8
    )
    open_turn(mentor, turn)
    asked = Turn.objects.get(pk=turn)
    propose(asked, Action.CANCEL, slot)
    send_question(asked, "Apa itu ROAS?")
    send_reply(asked.mentor_question, mentor, "Imbal hasil iklan.")
    course.verified_answers.create(question="Kapan sertifikat keluar?", answer="Seminggu.")
    group_new_turns(Course.objects.all(), most=10, seconds=60)
    StoredRule.objects.create(course=course, name="Promo", phrases="promo", text_id="Tidak ada.")
    # The walk is in a transaction, where no model can be called.
    provider.says("OK")
    learn_sight()
    spare = Provider.objects.create(name="Cadangan", base_url=provider.url)
    apps.get_model("budgets", "ProviderModel").objects.create(provider=spare, name="cadangan")

    ToolKey.objects.signing()
    PlatformInvitation.objects.create(name="Kampus")
    platform = Platform.objects.create(name="Kampus", issuer="https://lms.example", client_id="1")
    platform.deployments.create(deployment_id="1").contexts.create(context_id="1", cohort=cohort)
    certificate = course.certificates.create(user=student, name=student.name, language="id")
    hook = apps.get_model("lms", "Webhook").objects.create(url=provider.url, is_active=False)
    hook.deliveries.create(person=student, event="course.finished", data={})

    join_code = cohort.join_links.create().code
    firsts = {
        model._meta.model_name: model._default_manager.order_by("pk").values_list("pk").first()
        for model in apps.get_models()
    }
    return {name: row[0] for name, row in firsts.items() if row} | {
        "one": 1,
        "ops_table": "days",
        "app": "courses",
        "course": course.pk,
        "slug": course.slug,
        "cohort": cohort.pk,
        "user": student.pk,
        "enrolment": student.enrolments.get().pk,
        "assignment_draft": assignment.drafts.create(title="Tugas", body="Isi").pk,
        "lesson": lesson.pk,
        "lesson_key": lesson.key,
        "lesson_type": ContentType.objects.get_for_model(Lesson).pk,
        "attachment": lesson.attachments.get().pk,
        "lessonimage": image.pk,
        "picture": image.get_absolute_url().rpartition("/")[2],
        "quiz_picture": drawn.rpartition("-")[2],
        "unsaved_picture": unsaved_pictures.store_picture(editor, _png(), "b.png"),
        "logo": school.logo_url.rpartition("/")[2],
        "announcement": announcement.pk,
        "turn": turn,
        "certificate_code": certificate.code,
        "join_code": join_code,
        "password_token": mailed_link(cast["classmate"]).split("/")[-2],
    }


def _png():
    Image.new("RGB", (8, 8)).save(file := BytesIO(), "PNG")
    file.seek(0)
    return file
