from django.urls import include, path

from courses import views

urlpatterns = [
    path("", views.home, name="home"),
    path("account/", views.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("courses/<slug:slug>/", views.course_page, name="course"),
    path("courses/<slug:slug>/lessons/<path:key>/", views.lesson_page, name="lesson"),
    path("drafts/<int:pk>/", views.draft_page, name="lesson-draft"),
    path("pictures/<int:pk>/<str:name>", views.lesson_image, name="lesson-image"),
    path("", include("courses.mentoring.urls")),
    path("", include("courses.people.urls")),
    path("", include("courses.quizzes.urls")),
]
