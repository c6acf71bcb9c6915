"""Who may log in, how often they may try, and what a page may load."""

from datetime import timedelta

from csp.constants import NONE, SELF

AUTH_USER_MODEL = "accounts.Learner"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = LOGIN_URL
SESSION_COOKIE_AGE = int(timedelta(days=90).total_seconds())
PASSWORD_RESET_TIMEOUT = int(timedelta(hours=2).total_seconds())

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "apps.accounts.passwords.MaximumLengthValidator"},
    {"NAME": "apps.accounts.passwords.OperatorValidator"},
]

# Failures count per pair of e-mail and IP address: a class shares one IP address, and a
# stranger elsewhere should not be able to lock a learner out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_FORM_FIELD = "username"
AXES_USERNAME_CALLABLE = "apps.accounts.throttling.attempted_email"
AXES_CLIENT_IP_CALLABLE = "apps.accounts.throttling.client_ip"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "apps.accounts.throttling.locked_out"
AXES_DISABLE_ACCESS_LOG = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        # A film beside its subtitles is played from the learner's own device.
        "media-src": [SELF, "blob:"],
        "object-src": [NONE],
    },
}

# Room for the longest lesson text, a million characters of up to four bytes each.
DATA_UPLOAD_MAX_MEMORY_SIZE = 5_000_000
# The largest file that any form takes: an Anki package, or an account file.
MAX_UPLOAD_MEGABYTES = 500
