from django.urls import include, path

from courses.quizzes import results, views

_results = [
    path("", results.results_page, name="quiz-results"),
    path("attempts/<int:attempt_pk>/", results.student_attempt_page, name="quiz-student-attempt"),
    path("students/<int:user_pk>/", results.student_page, name="quiz-student"),
]

urlpatterns = [
    path("attempts/<int:pk>/", views.attempt_page, name="attempt"),
    path("attempts/<int:pk>/answers/", views.save_answers, name="save-answers"),
    path("cohorts/<int:cohort_pk>/quizzes/<int:pk>/", include(_results)),
    path("quizzes/<int:pk>/", views.quiz_page, name="quiz"),
]
