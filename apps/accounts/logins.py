"""Accounts with no e-mail address, such as those that a class makes.

One has a login name, kept as an address that can never receive mail. Until its first login it may
have a slip, a password that can be worked out again for printing.
"""

from secrets import randbelow, token_hex

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils.crypto import salted_hmac
from django.utils.text import slugify

NO_ADDRESS = "@pupils.invalid"
SLIP = f"{UNUSABLE_PASSWORD_PREFIX}slip-"
MAX_NAME_LENGTH = 12
_SYLLABLES = [first + second for first in "bdfghjklmnprstvz" for second in "aeiou"]


def address_of(login: str | None) -> str:
    """Of an e-mail address or a login name, as typed."""
    login = (login or "").strip().lower()
    return login if "@" in login or not login else login + NO_ADDRESS


def address_for(name: str, *, digits: int) -> str:
    """It may be taken already."""
    first = slugify(name).replace("_", "").partition("-")[0][:MAX_NAME_LENGTH] or "pupil"
    lowest = 10 ** (digits - 1)
    return f"{first}{lowest + randbelow(9 * lowest)}{NO_ADDRESS}"


def new_slip() -> str:
    """What stands in the place of a password's hash."""
    return SLIP + token_hex(16)


def password_on(slip: str) -> str:
    """38 bits that are easy to type. It needs the secret key as well as the database."""
    number = int(salted_hmac("login slip", slip, algorithm="sha256").hexdigest(), 16)
    count = len(_SYLLABLES)
    a, b, c, d, e = (_SYLLABLES[number // count**place % count] for place in range(5))
    return f"{a}{b}-{c}{d}{e}-{10 + number // count**5 % 90}"
