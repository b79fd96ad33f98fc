from django.urls import path

from assistant.staff.marking import views

urlpatterns = [path("submissions/<int:pk>/remarks/", views.drafted_remarks, name="draft-remarks")]
