from django.urls import include, path

from courses import school
from courses.cards.views import cards_page, new_card_page
from courses.certificates import views as certificates
from courses.site import (
    account,
    announcements,
    lessons,
    notifications,
    quiz_results,
    quizzes,
    review,
    student,
    teacher,
)

_course = [
    path("", student.course_page, name="course"),
    path("announcements/", student.announcements_page, name="announcements"),
    path("cards/", cards_page, name="cards"),
    path("cards/new/", new_card_page, name="new-card"),
    path("certificate/", certificates.status_page, name="course-certificate"),
    path("lessons/<path:key>/", lessons.lesson_page, name="lesson"),
    path("review/", review.review_page, name="review"),
    path("search/", student.search_page, name="search"),
]

_cohort = [
    path("", teacher.gradebook_page, name="gradebook"),
    path("announcements/", announcements.announcements, name="cohort-announcements"),
    path("attention/", teacher.attention_page, name="cohort-attention"),
    path("gradebook.csv", teacher.gradebook_file, name="gradebook-file"),
    path("review/", review.cohort_review_page, name="cohort-review"),
    path("view-as-student/", teacher.view_as_student, name="view-as-student"),
]

_results = [
    path("", quiz_results.results_page, name="quiz-results"),
    path(
        "attempts/<int:attempt_pk>/", quiz_results.student_attempt_page, name="quiz-student-attempt"
    ),
    path("log/", quiz_results.log_page, name="quiz-log"),
    path("students/<int:user_pk>/", quiz_results.student_page, name="quiz-student"),
]

urlpatterns = [
    path("", student.home, name="home"),
    path("account/", account.account, name="account"),
    path("account/profile/", account.save_profile, name="save-profile"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke-token"),
    path("announcements/<int:pk>/", announcements.edit_announcement, name="edit-announcement"),
    path(
        "announcements/<int:pk>/delete/",
        announcements.delete_announcement,
        name="delete-announcement",
    ),
    path("attachments/<int:pk>/", lessons.lesson_attachment, name="lesson-attachment"),
    path("certificates/<str:code>/", certificates.certificate_page, name="certificate"),
    path("certificates/<str:code>/pdf/", certificates.certificate_file, name="certificate-file"),
    path("cohorts/<int:pk>/", include(_cohort)),
    path("courses/<slug:slug>/", include(_course)),
    path("drafts/<int:pk>/", lessons.draft_page, name="lesson-draft"),
    path("lessons/<int:pk>/finish/", lessons.finish_lesson, name="finish-lesson"),
    path("logo/<str:name>", school.logo, name="school-logo"),
    path("notifications/", notifications.notifications_page, name="notifications"),
    path("notifications/unread/", notifications.unread_notifications, name="unread-notifications"),
    path("pictures/<int:pk>/<str:name>", lessons.lesson_image, name="lesson-image"),
    path("view-as-staff/", teacher.view_as_staff, name="view-as-staff"),
    path("", include("courses.assignments.urls")),
    path("", include("courses.mentoring.urls")),
    path("", include("courses.people.urls")),
    path("attempts/<int:pk>/", quizzes.attempt_page, name="attempt"),
    path("attempts/<int:pk>/answers/", quizzes.save_answers, name="save-answers"),
    path("cohorts/<int:cohort_pk>/quizzes/<int:pk>/", include(_results)),
    path("quizzes/<int:pk>/", quizzes.quiz_page, name="quiz"),
    path("quizzes/pictures/<str:ending>", quizzes.quiz_image, name="quiz-image"),
]
