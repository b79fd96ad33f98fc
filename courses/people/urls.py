from django.urls import path

from courses.people import views

urlpatterns = [
    path("accounts/password/reset/", views.reset_page, name="account_reset_password"),
    path("accounts/password/set/<str:token>/", views.password_page, name="set-password"),
    path("join/<slug:code>/", views.join_page, name="join"),
]
