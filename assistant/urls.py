from django.urls import include, path

from assistant import views

urlpatterns = [
    path("courses/<slug:slug>/chat/", views.chat_page, name="chat"),
    path("courses/<slug:slug>/chat/<uuid:pk>/", views.chat_page, name="conversation"),
    path("", include("assistant.staff.curriculum.urls")),
    path("", include("assistant.staff.inbox.urls")),
    path("", include("assistant.staff.inspection.urls")),
    path("", include("assistant.staff.marking.urls")),
    path("", include("assistant.privacy.urls")),
]
