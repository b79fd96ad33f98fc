from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest_django.asserts import assertContains

from courses.admin.order import find_cycle, modules_of, serialise_order
from courses.completion import record_read
from courses.models import Course, Module
from courses.publication import publish
from tests.courses.admin.forms import Form, edit, page_of
from tests.courses.responses import errors_shown, message_levels


@pytest.fixture
def second(course, module):
    return course.modules.create(key="lanjut", title="Lanjutan", position=2)


def test_modules_lessons_and_quizzes_move(lesson, module, second, course, editor):
    quiz = module.quizzes.create(course=course, key="kuis", title="Kuis")
    wanted = f"m{second.pk} l{lesson.pk} q{quiz.pk} m{module.pk}"
    Form(editor, page_of(course, "order")).save(order=wanted)
    assert serialise_order(modules_of(course)) == wanted


def test_moving_the_last_unread_lesson_away_finishes_the_module(
    lesson, module, second, course, editor, student
):
    unread = module.lessons.create(course=course, key="b", title="B", position=2)
    publish(unread)
    record_read(student.user, lesson)
    order = f"m{module.pk} l{lesson.pk} m{second.pk} l{unread.pk}"
    Form(editor, page_of(course, "order")).save(order=order)
    assert student.user.module_progress.get().finished_at


def test_order_from_a_stale_page_is_refused(lesson, module, second, course, editor, colleague):
    url = page_of(course, "order")
    mine, theirs = Form(editor, url), f"m{second.pk} m{module.pk} l{lesson.pk}"
    Form(colleague, url).save(order=theirs)
    mine.send(order=f"m{module.pk} m{second.pk} l{lesson.pk}")
    assert message_levels(editor.get(url)) == ["error"]
    assert serialise_order(modules_of(course)) == theirs


@pytest.mark.parametrize("order", ["", "x", "m{m}", "l{l} m{m}", "m{m} l{l} l{l}", "m{m} l0"])
def test_order_that_is_not_the_course_changes_nothing(lesson, module, course, editor, order):
    before = serialise_order(modules_of(course))
    Form(editor, page_of(course, "order")).send(order=order.format(m=module.pk, l=lesson.pk))
    assert serialise_order(modules_of(course)) == before


def test_prerequisite_locks_a_module(lesson, module, second, editor, student):
    edit(editor, second).save(prerequisites=[module.pk])
    assert list(Module.objects.locked_for(student.user)) == [second]


def test_circle_of_prerequisites_is_refused_by_name(course, module, second, editor):
    third = course.modules.create(key="mahir", title="Mahir")
    second.prerequisites.add(module)
    third.prerequisites.add(second)
    page = edit(editor, module).send(prerequisites=[third.pk])
    assertContains(page, "Dasar Seduh → Mahir → Lanjutan → Dasar Seduh")
    assert not module.prerequisites.exists()


def test_prerequisite_is_another_module_of_the_same_course(module, owner):
    elsewhere = Course.objects.create(slug="teh", title="Teh").modules.create(title="Daun")
    for wrong in [module, elsewhere]:
        page = edit(owner, module).send(prerequisites=[wrong.pk])
        assert errors_shown(page) == {"prerequisites": "invalid_choice"}


def test_new_module_goes_last_under_a_free_key(course, module, editor):
    Form(editor, "/admin/courses/module/add/").save(course=course.pk, title="Dasar")
    assert course.modules.values_list("key", "position").last() == ("dasar-2", 2)


def test_only_an_empty_module_can_be_deleted(lesson, module, second, editor):
    for each in [module, second]:
        editor.post(page_of(each, "delete"), {"post": "yes"})
    assert list(Module.objects.all()) == [module]


@given(st.dictionaries(st.integers(1, 6), st.sets(st.integers(0, 6))), st.sets(st.integers(1, 6)))
def test_circle_is_found_when_there_is_one(links, wanted):
    needs = {pk: {each for each in others if each < pk} for pk, others in links.items()}
    needs[0] = wanted
    circle = find_cycle(needs, 0)
    assert all(needed in needs[pk] for pk, needed in pairwise(circle))
    if circle:
        with pytest.raises(CycleError):
            TopologicalSorter(needs).prepare()
    else:
        TopologicalSorter(needs).prepare()
