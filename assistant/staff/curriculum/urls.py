from django.urls import path

from assistant.staff.curriculum import views

urlpatterns = [
    path("curriculum/", views.inbox, name="curriculum"),
    path("curriculum/<int:pk>/", views.mark, name="curriculum-mark"),
]
