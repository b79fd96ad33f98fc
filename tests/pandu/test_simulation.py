from random import Random

from courses.completion import complete_modules_in
from courses.models import ModuleProgress
from pandu.simulation.students import make_progress, make_students


def test_a_recheck_leaves_simulated_progress_finished(course):
    make_progress(make_students(3), course, Random(1))
    finished = ModuleProgress.objects.exclude(finished_at=None)
    before = finished.count()

    complete_modules_in([course.pk])

    assert finished.count() == before > 0
