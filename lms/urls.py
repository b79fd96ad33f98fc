from django.urls import path

from lms.lti import status, views

urlpatterns = [
    path("cohorts/<int:pk>/lms/", status.status_page, name="cohort-lms"),
    path("cohorts/<int:pk>/lms/grades/", status.send_again, name="cohort-lms-grades"),
    path("cohorts/<int:pk>/lms/roster/", status.read_roster, name="cohort-lms-roster"),
    path("lti/jwks/", views.key_set, name="lti-jwks"),
    path("lti/launch/", views.launch, name="lti-launch"),
    path("lti/link/", views.link_page, name="lti-link"),
    path("lti/login/", views.login, name="lti-login"),
    path("lti/place/", views.place_page, name="lti-place"),
    path("lti/register/", views.register, name="lti-register"),
]
