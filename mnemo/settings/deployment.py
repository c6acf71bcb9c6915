"""What the environment decides: the database, the secret key, hosts, mail, the worker, the log."""

import sys
from pathlib import Path

import environ
from platformdirs import user_data_dir

from .environment import data_folder, database, kept_secret_key, mail_server, variable
from .exposure import listens_on_loopback, outside_names, sign_ups_open_by_variable
from .hosting import current_platform

if Path(".env").is_file():
    environ.Env.read_env(".env", encoding="utf-8-sig")

DEBUG = variable("MNEMO_DEBUG") == "1"
PLATFORM = current_platform()
_volume = PLATFORM.volume if PLATFORM else ""
DATA_DIR = data_folder(variable("MNEMO_DATA_DIR") or _volume or user_data_dir("mnemo"))
DATABASES = {"default": database(variable("DATABASE_URL"), DATA_DIR)}
if PLATFORM:
    PLATFORM.require_lasting(DATABASES["default"])

if PLATFORM and not PLATFORM.keeps(DATA_DIR):
    SECRET_KEY = variable("SECRET_KEY") or PLATFORM.secret_key_from(DATABASES["default"])
else:
    SECRET_KEY = variable("SECRET_KEY") or kept_secret_key(DATA_DIR)

OPERATOR_PASSWORD = variable("MNEMO_ADMIN_PASSWORD")

_named_hosts = _given_hosts = variable("ALLOWED_HOSTS").replace(",", " ").split()
if PLATFORM:
    # Its router passes on only the names that belong to this app.
    _named_hosts = [*(_named_hosts or ["*"]), *PLATFORM.own_hosts]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_named_hosts]
# Behind a proxy that ends TLS, a form's origin is https:// while the request seems plain.
CSRF_TRUSTED_ORIGINS = [
    f"https://*{host}" if host.startswith(".") else f"https://{host}"
    for host in _named_hosts
    if host != "*"
]

_behind_proxy = bool(PLATFORM) or variable("MNEMO_HTTPS") == "1"
SIGN_UPS_OPEN = sign_ups_open_by_variable()
LISTENS_ON_LOOPBACK = listens_on_loopback()
EXPECTS_OUTSIDERS = _behind_proxy or bool(outside_names(_named_hosts))

CLIENT_IP_HEADER = HTTPS_SITE = ""
if _behind_proxy:
    _names = outside_names([*_given_hosts, *variable("RAILWAY_PUBLIC_DOMAIN").split()])
    HTTPS_SITE = next((f"https://{name}" for name in _names if name[0] not in "*."), "")
    CLIENT_IP_HEADER = PLATFORM.client_ip_header if PLATFORM else "X-Forwarded-For"
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # Health checks do not come through the proxy.
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining browsers' preload list takes months to undo, so it is the domain owner's choice.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

SENDS_EMAIL = bool(variable("EMAIL_URL"))
if SENDS_EMAIL:
    _mail = mail_server(variable("EMAIL_URL"))
    globals().update(_mail)
    DEFAULT_FROM_EMAIL = (
        variable("MNEMO_EMAIL_FROM") or _mail["EMAIL_HOST_USER"] or "mnemo@localhost"
    )
    EMAIL_TIMEOUT = 20

# django-q2's defaults retry a failed job for ever, and run a job twice under a backlog.
Q_CLUSTER = {
    "name": "mnemo",
    "orm": "default",
    "workers": 2,
    "timeout": 90,
    "retry": 300,
    "queue_limit": 1,
    "max_attempts": 1,
    "ack_failures": True,
    "save_limit": -1,
    "catch_up": False,
    # A process that a large job has swollen past 160 MB is replaced. macOS counts in bytes.
    "max_rss": 160_000 * (1024 if sys.platform == "darwin" else 1),
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "stdout": {
            "class": "logging.StreamHandler",
            "stream": "ext://sys.stdout",
            "formatter": "plain",
        },
    },
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    # psycopg warns of its own tidying up after an error that Mnemo reports anyway.
    "loggers": {"django": {"handlers": [], "level": "INFO"}, "psycopg": {"level": "ERROR"}},
}
