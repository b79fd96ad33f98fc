from django.urls import path

from memory.facts import views

urlpatterns = [
    path("memory/", views.memory_page, name="memory"),
    path("memory/switch/", views.switch_memory, name="switch-memory"),
    path("memory/delete/", views.delete_memory, name="delete-memory"),
    path("memory/<int:pk>/", views.fact_page, name="fact"),
    path("memory/<int:pk>/delete/", views.delete_fact, name="delete-fact"),
]
