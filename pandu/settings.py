"""Django settings, read from the environment. `docs/ops/settings.md` describes each variable."""

import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from celery.schedules import crontab
from django.utils.translation import gettext_lazy as _

from pandu import folders, logs
from pandu.config import mail
from pandu.config.admin_site import UNFOLD as UNFOLD
from pandu.config.secret import stored_secret
from pandu.config.variables import (
    amount,
    bucket,
    choice,
    count,
    flag,
    host_names,
    price,
    rupiah,
    string,
)

django_stubs_ext.monkeypatch()

# ONNX Runtime and the model hub's client report usage to their makers unless told otherwise.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

PANDU_HOME = folders.home()
PANDU_CACHE = folders.cache()

_hosts = host_names("PANDU_HOSTS")
PANDU_URL = mail.site_address(PANDU_HOME, _hosts)

# Search
PANDU_EMBEDDING_MODEL = string(
    "PANDU_EMBEDDING_MODEL", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)
PANDU_RERANKER_MODEL = string("PANDU_RERANKER_MODEL", "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1")

# The provider
OPENAI_API_KEY = string("OPENAI_API_KEY")
OPENAI_BASE_URL = string("OPENAI_BASE_URL")
PANDU_MODEL = string("PANDU_MODEL")
PANDU_CHEAP_MODEL = string("PANDU_CHEAP_MODEL")
PANDU_MODEL_PRICE = price("PANDU_MODEL_PRICE")
PANDU_MONTHLY_CAP_IDR = rupiah("PANDU_MONTHLY_CAP_IDR", "1000000", may_be_zero=True)
PANDU_USD_IDR = rupiah("PANDU_USD_IDR", "16500")
PANDU_FIRST_TOKEN_SECONDS = float(amount("PANDU_FIRST_TOKEN_SECONDS", "10"))
PANDU_CALL_SECONDS = float(amount("PANDU_CALL_SECONDS", "60"))

# Mail
PANDU_SMTP_URL = string("PANDU_SMTP_URL")
_smtp = mail.smtp_server(PANDU_SMTP_URL)
EMAIL_HOST, EMAIL_PORT = _smtp.host, _smtp.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp.user, _smtp.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp.uses_starttls, _smtp.uses_tls
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = mail.sender(_smtp, PANDU_URL)

# Ops
PANDU_ALERT_WEBHOOK_URL = string("PANDU_ALERT_WEBHOOK_URL")
PANDU_BACKUP_FOLDER = folders.backups()
PANDU_BACKUPS_KEPT = count("PANDU_BACKUPS_KEPT", 7)

# Students
PANDU_MESSAGES_PER_MINUTE = count("PANDU_MESSAGES_PER_MINUTE", 20, least=1)
PANDU_CONVERSATION_DAYS = count("PANDU_CONVERSATION_DAYS", 180)

# `pandu.cli` fills these in when the embedded servers are used.
REDIS_URL = string("REDIS_URL", "redis://redis-url-is-not-set.invalid")
DATABASES = {
    "default": environ.Env.db_url_config(
        string("DATABASE_URL", "postgres://database-url-is-not-set.invalid/pandu")
    )
}
DATABASES["default"]["ENGINE"] = "pandu.postgres"
DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
    "min_size": 1,
    "max_size": count("PANDU_DATABASE_POOL", 16, least=1),
    "timeout": 10,
    # The pause between tries doubles, so a long outage would last up to twice as long for us.
    # Once the pool has given up, the next request makes it try at once.
    "reconnect_timeout": 3,
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    "default": {
        "BACKEND": "pandu.backends.cache.ResilientRedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "pandu",
        "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
    }
}

CELERY_BROKER_URL = REDIS_URL
# Left to itself, kombu takes any certificate. The other clients verify it unasked.
if REDIS_URL.lower().startswith("rediss:"):
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 1, "max_retries": 1}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_ROUTES = {
    "assistant.preparation.tasks.*": {"queue": "index"},
    "assistant.tasks.group_questions": {"queue": "index"},
    "assistant.tasks.judge_answers": {"queue": "index"},
    "courses.tasks.*": {"queue": "index"},
    "lms.sync.tasks.*": {"queue": "index"},
    "transfer.uploads.tasks.run_upload": {"queue": "index"},
}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULER = "pandu.beat:SharedScheduler"


def _periodic(task: str, schedule: int | crontab, expires: int = 0) -> dict[str, Any]:
    """A beat entry. By default, a task that still waits when the next is due is dropped."""
    return {"task": task, "schedule": schedule, "options": {"expires": expires or schedule}}


CELERY_BEAT_SCHEDULE = {
    "index": _periodic("courses.tasks.sweep_index", 60),
    "answers": {"task": "budgets.reuse.sweep_answers", "schedule": 3600},
    "turns": _periodic("assistant.tasks.sweep_turns", 30),
    "judge": _periodic("assistant.tasks.judge_answers", 30),
    "ledger": _periodic("budgets.tasks.sweep_ledger", 60),
    "alerts": _periodic("budgets.tasks.watch", 120),
    "roll-ups": _periodic("budgets.tasks.roll_up", 300),
    "proposals": _periodic("budgets.tasks.review_budgets", 3600),
    "determinism": _periodic("assistant.tasks.compare_answers", 120),
    "curriculum": _periodic("assistant.tasks.group_questions", 120),
    "preparing": _periodic("assistant.preparation.tasks.prepare_courses", 60),
    "backup": _periodic("pandu.tasks.back_up_nightly", crontab(minute="0"), expires=3000),
    "mail": _periodic("courses.mail.deliver_mail", 60),
    "old-mail": _periodic("courses.mail.forget_mail", 3600, expires=60),
    "old-notifications": _periodic("courses.notifications.forget_notifications", 3600, expires=60),
    "old-work": _periodic("courses.assignments.storage.sweep_files", 6 * 3600),
    "certificates": _periodic("courses.certificates.issuance.issue_certificates", 300),
    "webhooks": _periodic("lms.webhooks.tasks.deliver_events", 60),
    "old-webhooks": _periodic("lms.webhooks.tasks.forget_deliveries", 3600),
    "uploads": _periodic("transfer.uploads.tasks.sweep_uploads", 30),
    "followed-courses": _periodic("lms.sync.tasks.sync_courses", 60),
    "old-uploads": _periodic("transfer.uploads.tasks.forget_uploads", 3600),
    "attempts": _periodic("courses.quizzes.tasks.finish_overdue_attempts", 60),
    "lms-scores": _periodic("lms.lti.grades.delivery.sweep_scores", 60),
    "lms-rosters": _periodic("lms.lti.refresh.sweep_contexts", 300),
    "facts": _periodic("memory.facts.extraction.sweep_facts", 300),
    "summaries": _periodic("memory.tasks.sweep_summaries", 300),
    "privacy": _periodic("assistant.tasks.forget_what_is_due", 600),
    "reminders": _periodic("courses.mentoring.tasks.send_reminders", 300),
}

SECRET_KEY = string("PANDU_SECRET_KEY") or stored_secret(PANDU_HOME / "secret-key")
DEBUG = flag("PANDU_DEBUG")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_hosts, urlsplit(PANDU_URL).hostname]
CSRF_TRUSTED_ORIGINS = [*(f"https://{host}" for host in _hosts), PANDU_URL]

# Pandu doesn't speak HTTPS itself, so a site that does is behind a proxy.
_is_https = PANDU_URL.startswith("https:")
ALLAUTH_TRUSTED_PROXY_COUNT = count("PANDU_PROXIES", int(_is_https))
if _is_https or ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _is_https
SECURE_SSL_REDIRECT = _is_https
SECURE_SSL_HOST = urlsplit(PANDU_URL).netloc
# These are asked from beside the process, not through the proxy.
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
SECURE_HSTS_SECONDS = count("PANDU_HSTS_DAYS", 180) * 24 * 3600 if _is_https else 0
SECURE_HSTS_PRELOAD = flag("PANDU_HSTS_PRELOAD")
# Browsers' built-in lists take a site only with its subdomains.
SECURE_HSTS_INCLUDE_SUBDOMAINS = flag("PANDU_HSTS_SUBDOMAINS") or SECURE_HSTS_PRELOAD
# These ask for both, but only the school knows whether all its other hosts have HTTPS.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024
# The longest quiz: 200 questions of 20 answers.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
ROOT_URLCONF = "pandu.urls"
WSGI_APPLICATION = "pandu.wsgi.application"

INSTALLED_APPS = [
    "pandu",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "rest_framework",
    "drf_spectacular",
    "courses",
    "transfer",
    "budgets",
    "memory",
    "assistant",
    "lms",
]

MIDDLEWARE = [
    "pandu.web.middleware.request_log_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "pandu.web.middleware.CompressionMiddleware",
    "pandu.web.middleware.PolicyMiddleware",
    "lms.lti.cookies.launch_cookie_middleware",
    "pandu.web.admission.admission_middleware",
    "pandu.web.middleware.UploadSpaceMiddleware",
    "pandu.web.submissions.middleware.SubmissionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "lms.lti.sessions.launch_session_middleware",
    "pandu.web.middleware.form_size_middleware",
    "courses.middleware.viewer_middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.bundled("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "courses.views.school",
                "assistant.staff.inbox.badges.context",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT: Path = PANDU_HOME / "static"
STATICFILES_DIRS = [folders.bundled("static")]
MEDIA_ROOT: Path = PANDU_HOME / "uploads"
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "pandu.backends.disk.AtomicFolder"},
    "staticfiles": {"BACKEND": "pandu.backends.static_files.StaticStorage"},
}
if _bucket := bucket("PANDU_S3_URL"):
    STORAGES["default"] = {"BACKEND": "pandu.backends.s3.PrivateBucket", "OPTIONS": _bucket}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    },
}

LANGUAGE_CODE = "id"
LANGUAGES = [("id", _("Indonesian")), ("en", _("English"))]
LOCALE_PATHS = [folders.bundled("locale")]
FORMAT_MODULE_PATH = "pandu.date_formats"
TIME_ZONE = "Asia/Jakarta"
USE_TZ = True

AUTH_USER_MODEL = "courses.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "courses.people.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_RATE_LIMITS = {"login": None, "login_failed": None}  # see `courses.rate_limits`

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "courses.rest.authentication.PersonalTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["courses.rest.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["courses.rest.throttling.RequestCeiling"],
    "EXCEPTION_HANDLER": "courses.rest.errors.handle",
    "PAGE_SIZE": 30,
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Pandu",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
}

_log_level = choice("PANDU_LOG_LEVEL", "info" if _is_https else "warning", logs.LEVELS).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": logs.JsonFormatter},
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain" if DEBUG else "json"}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Its warnings quote whole addresses, where Moodle wants its token.
        "urllib3": {"level": "ERROR"},
        **{package: {"level": _log_level} for package in logs.PACKAGES},
    },
}
