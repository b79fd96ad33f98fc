from django.urls import path

from assistant.staff.inspection import views

urlpatterns = [
    path("cohorts/<int:pk>/conversations/", views.cohort_list, name="cohort-conversations"),
    path("conversations/<uuid:pk>/", views.conversation_page, name="inspect-conversation"),
    path("turns/<uuid:pk>/why/", views.why_page, name="turn-why"),
    path("turns/<uuid:pk>/pictures/<int:number>/", views.turn_picture, name="turn-picture"),
]
