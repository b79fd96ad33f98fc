from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from courses.models import Enrolment, Mail, User
from courses.models.user import PREVIEW_EMAIL
from tests.formats.tables.files import table


@pytest.fixture
def load(run):
    return lambda *rows, **options: run(
        "import_roster", table(*rows, header="nama,surel,peran"), **options
    )


@pytest.fixture
def newer(course, cohort):
    return course.cohorts.create(name="Juni", starts_on=cohort.starts_on + timedelta(30))


def enrolled():
    return sorted(Enrolment.objects.values_list("user__email", "role", "cohort__name"))


def test_people_are_enrolled_and_invited_once(load, cohort, inbox):
    rows = ["A,a@example.com,", "B,B@example.com,mentor", "C,c@example.com,editor"]
    assert "3 new, 0 changed" in load(*rows)
    assert len(inbox.take()) == 3
    assert "0 new, 0 changed, 3 unchanged" in load(*rows)
    assert inbox.take() == []
    assert enrolled() == [
        ("a@example.com", "student", cohort.name),
        ("b@example.com", "mentor", cohort.name),
        ("c@example.com", "editor", None),
    ]


def test_without_mail_it_says_where_the_links_are(load):
    assert "copy the invitation links" in load("A,a@example.com,")


@pytest.mark.parametrize("address", ["bukan", PREVIEW_EMAIL])
def test_one_wrong_row_saves_and_sends_nothing(load, inbox, address):
    with pytest.raises(CommandError, match=r"nothing was changed.\nRow 3"):
        load("A,a@example.com,", f"B,{address},")
    assert not User.objects.exists()
    assert not Mail.objects.exists()


def test_corrected_name_and_role_are_updated_in_place(load, cohort):
    load("Slah,a@example.com,mentor", "B,b@example.com,")
    assert "1 changed" in load("Benar,a@example.com,siswa")
    assert User.objects.get(email="a@example.com").name == "Benar"
    assert enrolled() == [(f"{each}@example.com", "student", cohort.name) for each in "ab"]


def test_account_that_is_someone_s_own_keeps_its_name(load, outsider):
    output = load(f"Lain,{outsider.email},")
    assert "keeps its name" in output
    assert outsider.name not in output
    assert User.objects.get().name == outsider.name


def test_staff_on_a_list_without_roles_stay_what_they_are(load, mentor, editor):
    before = enrolled()
    assert "2 unchanged" in load(f",{mentor.email},", f",{editor.email},")
    assert enrolled() == before


def test_roster_never_takes_an_editor_s_role_or_lifts_a_suspension(load, editor, student):
    student.enrolments.update(is_suspended=True)
    output = load(f",{editor.email},mentor", f",{student.email},student")
    assert "stays an editor" in output
    assert "is suspended" in output
    assert {each.role for each in editor.enrolments.active()} == {"editor", "mentor"}
    assert not student.enrolments.active()


def test_students_move_only_to_a_cohort_that_is_named(load, student, cohort, newer):
    rows = [f",{student.email},", ",a@example.com,"]
    assert f"stays in {cohort}" in load(*rows)
    assert [each[2] for each in enrolled()] == ["Juni", cohort.name]
    assert "1 changed, 1 unchanged" in load(*rows, cohort="juni")
    assert [each[2] for each in enrolled()] == ["Juni", "Juni"]


def test_unknown_course_cohort_or_file_is_named(load, newer, tmp_path):
    with pytest.raises(CommandError, match="no course “hilang”"):
        load(course="hilang")
    with pytest.raises(CommandError, match=r"no cohort “Juli”\. Its cohorts are: Juni"):
        load(cohort="Juli")
    with pytest.raises(CommandError, match=r"hilang\.csv.*\nNo such file"):
        call_command("import_roster", tmp_path / "hilang.csv", course="uji")
