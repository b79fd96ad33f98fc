from django.urls import path

from courses.mentoring import staff_views, views

urlpatterns = [
    path("bookings/<int:pk>/remove/", staff_views.remove_booking, name="remove-booking"),
    path("cohorts/<int:pk>/schedule/", staff_views.cohort_slots, name="cohort-slots"),
    path("cohorts/<int:pk>/schedule/new/", staff_views.new_slot, name="new-slot"),
    path("courses/<slug:slug>/schedule/", views.schedule, name="schedule"),
    path("courses/<slug:slug>/schedule.ics", views.schedule_file, name="schedule-file"),
    path("slots/<int:pk>/", views.slot_page, name="slot"),
    path("slots/<int:pk>/book/", views.book_slot, name="book-slot"),
    path("slots/<int:pk>/cancel/", staff_views.cancel_slot_view, name="cancel-slot"),
    path("slots/<int:pk>/cancel-booking/", views.give_up_seat, name="cancel-booking"),
    path("slots/<int:pk>/edit/", staff_views.edit_slot, name="edit-slot"),
    path("slots/<int:pk>/event.ics", views.slot_file, name="slot-file"),
    path("slots/<int:pk>/move-booking/", views.move_seat, name="move-booking"),
]
