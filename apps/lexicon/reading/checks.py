"""What a file says of its languages and its licence."""

import re
from pathlib import Path

from apps.accounts.languages import language_name
from apps.material.language import is_surely_not, language_of
from apps.material.words import base_code

from ..limits import PackError
from ..records import Languages
from ..tatoeba import tatoeba_code

LICENCES = {
    r"CC[ -]BY[ -]NC[ -]SA": "CC BY-NC-SA",
    r"CC[ -]BY[ -]NC": "CC BY-NC",
    r"CC[ -]BY[ -]SA|Attribution[ -]Share ?Alike|licenses/by-sa": "CC BY-SA",
    r"CC[ -]BY\b|licenses/by/": "CC BY",
    r"\bCC0\b": "CC0",
    r"GNU General Public|\bGPL": "GPL",
    r"GNU Free Documentation|\bGFDL": "GFDL",
}
# Their licence holds for whatever is made from them, though such files seldom say so.
SHARE_ALIKE_WORKS = re.compile(r"wiktionary|wikdict|kaikki|jmdict|jitendex", re.IGNORECASE)


def licence_in(text: str) -> str:
    return next((name for sign, name in LICENCES.items() if re.search(sign, text, re.I)), "")


def licence_of_work(name: str) -> str:
    return "CC BY-SA" if SHARE_ALIKE_WORKS.search(name) else ""


def is_same_language(first: str, second: str) -> bool:
    return tatoeba_code(first) == tatoeba_code(second)


def check_declared(path: Path, declared: Languages, wanted: Languages) -> None:
    if not all(map(is_same_language, declared, wanted)):
        raise PackError(f"{path.name} is for {declared}, not {wanted}.")


def check_written_in(language: str, sample: str, *, what: str) -> None:
    if is_surely_not(base_code(language), sample):
        found = language_name(language_of(sample))
        raise PackError(f"{what} look like {found}, not {language_name(language)}.")
