from django.urls import path

from lms.lti import views

urlpatterns = [
    path("lti/jwks/", views.key_set, name="lti-jwks"),
    path("lti/launch/", views.launch, name="lti-launch"),
    path("lti/link/", views.link_page, name="lti-link"),
    path("lti/login/", views.login, name="lti-login"),
    path("lti/place/", views.place_page, name="lti-place"),
    path("lti/register/", views.register, name="lti-register"),
]
