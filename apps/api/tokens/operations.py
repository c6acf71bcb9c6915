import secrets
from datetime import datetime, timedelta
from hashlib import sha256

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from ..models import Token

# Lets people, and scanners of code, tell what a leaked one is.
PREFIX = "mnemo_"
USE_NOTED_EVERY = timedelta(minutes=1)


def create_token(*, owner: Learner, name: str, read_only: bool, now: datetime) -> str:
    """Returns the secret."""
    secret = PREFIX + secrets.token_hex(32)
    with learner_lock(owner.pk):
        owner.tokens.create(name=name, digest=_digest(secret), read_only=read_only, created_at=now)
    return secret


def revoke_token(*, token: Token) -> None:
    with learner_lock(token.owner_id):
        token.delete()


def token_for(secret: str) -> Token | None:
    """With its owner, whose account is open."""
    tokens = Token.objects.filter(owner__is_active=True, owner__forgotten_at=None)
    return tokens.select_related("owner").filter(digest=_digest(secret)).first()


def note_use(*, token: Token, now: datetime) -> None:
    """It takes no lock, so that reading never waits for an import."""
    if token.last_used_at is None or abs(now - token.last_used_at) >= USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)


def _digest(secret: str) -> str:
    """With 256 random bits there is nothing to guess, so a quick hash will do."""
    return sha256(secret.encode(errors="replace")).hexdigest()
