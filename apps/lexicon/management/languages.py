"""What the commands of language packs share."""

import json
from argparse import ArgumentTypeError

from django.core.exceptions import ValidationError
from django.core.management.base import CommandParser, OutputWrapper

from apps.accounts.languages import NAMES, validate_language
from apps.material.words import base_code

from ..tatoeba import CODES

# People also write a language's name, or the code in the name of Tatoeba's file.
OTHER_NAMES = {name.lower(): code for code, name in NAMES.items()} | {
    long: short for short, long in CODES.items() if short in NAMES
}


def language_code(text: str) -> str:
    code = base_code(OTHER_NAMES.get(text.lower(), text.lower().replace("_", "-")))
    try:
        validate_language(code)
    except ValidationError:
        raise ArgumentTypeError("use a language code such as es") from None
    return code


def add_languages(parser: CommandParser, *, with_into: bool = True) -> None:
    parser.add_argument("--language", required=True, type=language_code, help="such as es")
    if with_into:
        parser.add_argument(
            "--into", default="en", type=language_code, help="the language of the meanings (en)"
        )


def write_json(stdout: OutputWrapper, value: object) -> None:
    """Escapes keep it whole where the output is not UTF-8, as in a Windows pipe."""
    stdout.write(json.dumps(value, ensure_ascii=getattr(stdout, "encoding", None) != "utf-8"))
