"""What is the same on every installation."""

from mnemo import ROOT

from .deployment import DATA_DIR

MIDDLEWARE = [
    "apps.api.middleware.api_middleware",
    "django.middleware.security.SecurityMiddleware",
    "mnemo.static_files.middleware",
    "csp.middleware.CSPMiddleware",
    "mnemo.middleware.limit_body",
    "mnemo.middleware.read_as_utf8",
    "mnemo.middleware.start_streams",
    "mnemo.middleware.drop_read_only_connections",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "apps.accounts.outbox.outbox_middleware",
    "apps.accounts.middleware.LearnerMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "apps.admin_console.storage.middleware.ReserveMiddleware",
    "apps.accounts.middleware.LockMiddleware",
]

ROOT_URLCONF = "mnemo.urls"
WSGI_APPLICATION = "mnemo.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

FORM_RENDERER = "mnemo.forms.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

FIXTURES_ROOT = ROOT / "fixtures"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "static"]
STATIC_ROOT = DATA_DIR / "static-cache"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "mnemo.static_files.VersionedStorage"},
}
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/[0-9a-f]{12}/"
# Each file is at its plain address too, where it is cached for a minute.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"
