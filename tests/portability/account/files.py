"""Making, editing and restoring account files in tests."""

import json
from functools import partial
from io import BytesIO

from django.utils import timezone

from apps.portability.account.document import Checksum, canonical
from apps.portability.account.exporting.json_file import account_json
from apps.portability.account.restoring.preparing import prepare_restore
from apps.portability.running import import_file


def export(learner):
    return b"".join(account_json(learner, timezone.now()))


def restore(learner, data):
    report = import_file(owner=learner, prepare=partial(prepare_restore, learner, BytesIO(data)))
    learner.refresh_from_db()
    return report


def resealed(document):
    """An edited document with a checksum to match, as anyone can make one."""
    checksum = Checksum({k: v for k, v in document.items() if k not in ("tables", "checksum")})
    for name, rows in document["tables"].items():
        for row in rows:
            checksum.add(name, canonical(row).encode())
    return json.dumps(document | {"checksum": checksum.hexdigest()}).encode()
