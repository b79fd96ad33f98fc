from allauth.account import views as account_views
from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path, re_path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from assistant.privacy.rest import PrivacyView
from assistant.rest.actions import TurnActionViewSet
from assistant.rest.conversations import ConversationViewSet
from assistant.rest.pictures import PictureCheckView
from assistant.rest.turns import TurnViewSet
from budgets.dashboard.rest import ReportView
from budgets.prometheus import MetricsView
from courses.rest.enrolments import CohortViewSet, EnrolmentViewSet
from courses.rest.errors import no_such_route
from courses.rest.results import ResultViewSet
from courses.rest.views import CourseViewSet
from pandu.web.health import healthz

# One sign-in page, so that its rate limit has no way round.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

api = SimpleRouter(use_regex_path=False)
api.register("courses", CourseViewSet, "api-course")
api.register("courses/<slug:slug>/cohorts", CohortViewSet, "api-cohort")
api.register("courses/<slug:slug>/enrolments", EnrolmentViewSet, "api-enrolment")
api.register("courses/<slug:slug>/results", ResultViewSet, "api-result")
api.register("conversations", ConversationViewSet, "api-conversation")
api.register("conversations/<uuid:conversation>/turns", TurnViewSet, "api-turn")
api.register("conversations/<uuid:conversation>/turns", TurnActionViewSet, "api-action")

urlpatterns = [
    path("", include("courses.urls")),
    path("", include("memory.facts.urls")),
    path("", include("assistant.urls")),
    path("", include("lms.urls")),
    path("accounts/login/", account_views.login, name="account_login"),
    path("accounts/logout/", account_views.logout, name="account_logout"),
    path("accounts/inactive/", account_views.account_inactive, name="account_inactive"),
    path("accounts/password/", account_views.password_change, name="account_change_password"),
    path("admin/", admin.site.urls),
    path("api/v1/", include(api.urls)),
    path(
        "api/v1/courses/<slug:slug>/picture-check/",
        PictureCheckView.as_view(),
        name="api-picture-check",
    ),
    path("api/v1/privacy/", PrivacyView.as_view(), name="api-privacy"),
    path("api/v1/report/", ReportView.as_view(), name="api-report"),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    re_path(r"^api/v1/", no_such_route, name="api-missing"),
    path("healthz", healthz, name="healthz"),
    path("language/", set_language, name="set_language"),
    path("metrics", MetricsView.as_view(), name="metrics"),
    path("ops/", include("budgets.dashboard.urls")),
    path("ops/", include("budgets.controls.urls")),
]

handler404 = "courses.views.not_found"
handler500 = "pandu.web.unavailable.server_error"
