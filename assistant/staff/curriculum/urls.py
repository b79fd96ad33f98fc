from django.urls import path

from assistant.staff.curriculum import answer_views, views

urlpatterns = [
    path("curriculum/", views.inbox, name="curriculum"),
    path("curriculum/<int:pk>/", views.mark, name="curriculum-mark"),
    path("curriculum/<int:pk>/review/", answer_views.review, name="curriculum-review"),
    path("curriculum/<int:pk>/publish/", answer_views.publish, name="curriculum-publish"),
]
