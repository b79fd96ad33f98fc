from django.urls import path

from courses.assignments import staff_views, views

_RESULTS = "cohorts/<int:cohort_pk>/assignments/<int:pk>/"

urlpatterns = [
    path("assignments/<int:pk>/work/", views.save_work, name="save-work"),
    path("submissions/files/<int:pk>/", views.submission_file, name="submission-file"),
    path("submissions/<int:pk>/", staff_views.marking_page, name="marking"),
    path("cohorts/<int:pk>/marking/", staff_views.queue_page, name="marking-queue"),
    path(_RESULTS, staff_views.results_page, name="assignment-results"),
    path(f"{_RESULTS}students/<int:user_pk>/", staff_views.student_page, name="assignment-student"),
]
