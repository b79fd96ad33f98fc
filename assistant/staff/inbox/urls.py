from django.urls import path

from assistant.staff.inbox import views

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/<int:pk>/", views.question_page, name="inbox-question"),
    path("inbox/<int:pk>/pictures/<int:number>/", views.question_picture, name="inbox-picture"),
    path("inbox/replies/<int:pk>/publish/", views.publish_page, name="inbox-publish"),
    path("replies/<int:pk>/", views.open_reply, name="mentor-reply"),
]
