import os
import tempfile

_data_dir = tempfile.TemporaryDirectory(prefix="mnemo-tests-")

os.environ["MNEMO_DATA_DIR"] = _data_dir.name
os.environ["SECRET_KEY"] = "only-for-tests"
# Set, even to nothing, these win over a developer's `.env`.
for _name in ["DATABASE_URL", "ALLOWED_HOSTS", "MNEMO_DEBUG"]:
    os.environ.setdefault(_name, "")
os.environ.update(MNEMO_ADMIN_PASSWORD="", MNEMO_HTTPS="", EMAIL_URL="", MNEMO_SIGN_UPS="")
os.environ.update(MNEMO_TATOEBA_URL="none", MNEMO_WIKDICT_URL="none")

from mnemo.settings import *  # noqa: E402, F403
from mnemo.settings import DATABASES, MIDDLEWARE  # noqa: E402

MIDDLEWARE = ["tests.lock_watch.middleware", *MIDDLEWARE]

LISTENS_ON_LOOPBACK = True

# Otherwise each test's client would list every static file as it starts.
WHITENOISE_AUTOREFRESH = True

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # In memory, the live server's threads would all share one connection and its transaction.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir.name}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
