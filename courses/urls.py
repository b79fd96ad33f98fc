from django.urls import include, path

from courses import school
from courses.site import account, announcing, lessons, studying, teaching

_course = [
    path("", studying.course_page, name="course"),
    path("announcements/", studying.announcements_page, name="announcements"),
    path("lessons/<path:key>/", lessons.lesson_page, name="lesson"),
    path("search/", studying.search_page, name="search"),
]

_cohort = [
    path("", teaching.gradebook_page, name="gradebook"),
    path("announcements/", announcing.announcements, name="cohort-announcements"),
    path("gradebook.csv", teaching.gradebook_file, name="gradebook-file"),
    path("view-as-student/", teaching.view_as_student, name="view-as-student"),
]

urlpatterns = [
    path("", studying.home, name="home"),
    path("account/", account.account, name="account"),
    path("account/profile/", account.save_profile, name="save-profile"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke-token"),
    path("announcements/<int:pk>/", announcing.edit_announcement, name="edit-announcement"),
    path(
        "announcements/<int:pk>/delete/", announcing.delete_announcement, name="delete-announcement"
    ),
    path("attachments/<int:pk>/", lessons.lesson_attachment, name="lesson-attachment"),
    path("cohorts/<int:pk>/", include(_cohort)),
    path("courses/<slug:slug>/", include(_course)),
    path("drafts/<int:pk>/", lessons.draft_page, name="lesson-draft"),
    path("lessons/<int:pk>/finish/", lessons.finish_lesson, name="finish-lesson"),
    path("logo/<str:name>", school.logo, name="school-logo"),
    path("pictures/<int:pk>/<str:name>", lessons.lesson_image, name="lesson-image"),
    path("view-as-staff/", teaching.view_as_staff, name="view-as-staff"),
    path("", include("courses.mentoring.urls")),
    path("", include("courses.people.urls")),
    path("", include("courses.quizzes.urls")),
]
