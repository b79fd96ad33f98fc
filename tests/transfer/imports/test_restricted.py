"""Restricted material of a package, as a student meets it."""

import pytest
from django.test import Client

from courses.completion import record_read
from courses.models import Course, Role
from tests.chat import Chat
from tests.conftest import enrol
from tests.formats.packages.samples import Backup, pdf
from tests.formats.packages.test_gates import done, only_if
from tests.transfer.uploads import Admin

SECRET = "Ongkos kirim ke luar Jawa ditanggung oleh pembeli."


@pytest.mark.parametrize("section", [1, 2])
def test_solution_is_kept_from_pages_downloads_and_the_chat(site, tmp_path, section):
    course = Course.objects.create(slug="kecil", title="Kecil")
    backup = Backup().section(1, 1).section(2, 2).add("page", 1, "Soal", content="Kerjakan.")
    backup.add("resource", 2, "Solusi", section=section, module=only_if(done(1)))
    path = backup.file(2, "mod_resource", "content", "a.pdf", pdf(SECRET)).save(tmp_path)
    Admin(enrol("editor", course, Role.EDITOR)).publish(
        {"a.mbz": path.read_bytes()}, course=course.pk
    )
    task, solution = course.lessons.all()
    (client := Client()).force_login(student := enrol("student", course))

    def reaches():
        answer = Chat(student, course).ask("Siapa yang menanggung ongkos kirim?")
        return {
            "pembeli" in client.get(solution.get_absolute_url()).text,
            client.get(solution.attachments.get().get_absolute_url()).status_code == 200,
            any(each["lesson"] == solution.key for each in answer["citations"]),
        }

    assert reaches() == {False}
    record_read(student, task)
    assert reaches() == {section == 2}
