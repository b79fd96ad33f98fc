from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from django import forms
from django.utils import translation

from tests.courses.admin.forms import edit

FEBRUARY = datetime(2027, 2, 1, 14, 30, tzinfo=ZoneInfo("Asia/Jakarta"))


@pytest.mark.parametrize(("language", "other"), [("en", "id"), ("id", "en")])
def test_typed_date_is_day_first_and_reads_back_in_either_language(language, other, lesson, editor):
    editor.cookies["django_language"] = language
    edit(editor, lesson).save(release_at_0="01/02/2027", release_at_1="14.30")
    lesson.refresh_from_db()
    assert lesson.release_at == FEBRUARY

    shown = edit(editor, lesson)
    editor.cookies["django_language"] = other
    shown.save(title="Lain")
    lesson.refresh_from_db()
    assert (lesson.title, lesson.release_at) == ("Lain", FEBRUARY)


@pytest.mark.parametrize("language", ["en", "id"])
def test_every_kind_of_field_reads_a_date_one_way_or_refuses_it(language):
    with translation.override(language):
        for text in ["2027-02-01", "01/02/2027", "1-2-2027", "1.2.2027", "Feb. 1, 2027"]:
            assert forms.DateField().clean(text) == date(2027, 2, 1)
            assert forms.DateTimeField().clean(text).date() == date(2027, 2, 1)
            assert forms.DateTimeField().clean(f"{text} 14:30") == FEBRUARY
        for text in ["02/13/2027", "01/02/27", "27-02-01", "02/13/2027 14.30"]:
            for field in (forms.DateField(), forms.DateTimeField()):
                with pytest.raises(forms.ValidationError):
                    field.clean(text)
