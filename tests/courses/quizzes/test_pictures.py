"""A quiz's picture is served only to those who may read a text that shows it."""

import io

from django.core.files.storage import default_storage
from django.test import Client

from courses.adminkit.unsaved_pictures import store_picture
from courses.models import Course, Quiz, QuizImage
from courses.quizzes import attempts
from pandu.doctor.files import stored_files
from tests.courses.admin.forms import edit
from tests.courses.folders import picture, write
from tests.courses.quizzes.editing import save
from tests.transfer.folders import files_in
from transfer.exports.writer import build_bundle, write_folder
from transfer.imports.pipeline import import_course

NAMES = ("soal", "benar", "bahas")
QUESTION = "[markdown]Kurva 2<sup>3</sup> $x$ ![](soal.png){=![](benar.png) ~b ####![](bahas.png)}"


def add_quiz(root, course, settings):
    files = {f"{name}.png": picture((n, 9)) for n, name in enumerate(NAMES, 1)}
    write(root / "01-iklan", files | {"gambar.gift": f"{settings}\n\n{QUESTION}"})
    import_course(root / "01-iklan/gambar.gift", course.slug)
    return course.quizzes.get(key="01-iklan/gambar")


def signed_in(user):
    (client := Client()).force_login(user)
    return client


def seen_by(user):
    client, names = signed_in(user), QuizImage.objects.values_list("name", flat=True)
    served = (name for name in names if client.get(QuizImage.address_of(name)).status_code == 200)
    return {name.rpartition("-")[0] for name in served}


def test_pictures_of_a_graded_quiz_follow_the_paper_and_the_key(
    tmp_path, course, student, classmate, mentor, outsider
):
    quiz = add_quiz(tmp_path, course, "// review: never")
    assert (seen_by(student), seen_by(mentor)) == (set(), set(NAMES))
    attempt = attempts.start_attempt(student, quiz)
    page = signed_in(student).get(attempt.get_absolute_url()).text
    assert (page.count("/quizzes/pictures/"), "benar-" in page) == (2, False)
    assert (seen_by(student), seen_by(classmate)) == ({"soal", "benar"}, set())
    attempts.record_responses(attempt.pk, {}, finish=True)
    assert seen_by(student) == set()
    Quiz.objects.update(review="at_once")
    assert (seen_by(student), seen_by(outsider)) == (set(NAMES), set())
    assert signed_in(student).get(attempt.get_absolute_url()).text.count("/quizzes/pictures/") == 3


def test_practice_in_the_chat_draws_the_question_and_then_its_feedback(
    tmp_path, course, student, chat
):
    add_quiz(tmp_path, course, "// practice: yes\n// shuffle: none\n// hints first: no")
    asked = chat.ask("kasih aku 1 soal latihan tentang kurva")["answer_html"]
    assert asked.count("<img") == 2
    assert "2<sup>3</sup> <math" in asked
    assert seen_by(student) == {"soal", "benar"}
    assert chat.ask("B")["answer_html"].count("<img") == 2
    assert seen_by(student) == set(NAMES)


def test_pictures_from_the_admin_and_a_file_survive_export_and_are_checked(
    tmp_path, course, editor, settings
):
    settings.MEDIA_ROOT = tmp_path / "storage"
    question = add_quiz(tmp_path, course, "").questions.get()
    name = store_picture(editor, io.BytesIO(picture((7, 7))), "Foto Baru.png")
    save(edit(signed_in(editor), question), feedback=f"![]({name})")
    write_folder(build_bundle(course), tmp_path / "one")
    import_course(tmp_path / "one", "salinan")
    copy = Course.objects.get(slug="salinan")
    write_folder(build_bundle(copy), tmp_path / "two")
    assert files_in(tmp_path / "one") == files_in(tmp_path / "two")
    assert copy.quizzes.get(key=question.quiz.key).images.count() == 3

    default_storage.delete(QuizImage.objects.filter(name=name)[0].file.name)
    assert name in str(list(stored_files()))
    import_course(tmp_path / "one", "salinan")
    assert name not in str(list(stored_files()))
