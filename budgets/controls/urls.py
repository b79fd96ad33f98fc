from django.urls import path

from budgets.controls import views

urlpatterns = [
    path("controls/", views.controls, name="ops-controls"),
    path("controls/stop/", views.switch, {"is_stopped": True}, name="ops-stop"),
    path("controls/start/", views.switch, {"is_stopped": False}, name="ops-start"),
    path("changes/<int:pk>/undo/", views.undo, name="ops-undo"),
    path("proposals/<int:pk>/accept/", views.accept, name="ops-accept"),
    path("proposals/<int:pk>/dismiss/", views.dismiss, name="ops-dismiss"),
    path("what-if/", views.what_if_page, name="ops-what-if"),
]
