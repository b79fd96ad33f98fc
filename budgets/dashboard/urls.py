from django.urls import path

from budgets.dashboard import views

urlpatterns = [
    path("", views.overview, name="ops"),
    path("tables/<slug:name>.csv", views.export, name="ops-export"),
    path("turns/", views.turns, name="ops-turns"),
    path("statement/", views.statement, name="ops-statement"),
]
