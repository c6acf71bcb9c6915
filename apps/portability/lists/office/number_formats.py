"""A number or a date as its cell's format shows it: 0.21 as 21%, and 7 as 007."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

_MAX_CODE_LENGTH = 255
_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*')
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\[\]]*\]|General|AM/PM|y+|m+|d+|h+|s+'
    r"|(?:[#0?]+ +)?[#0?]+/[#?\d]+|\.?[#0?][#0?,.]*(?:E[+-]0+)?|.",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"\.?[#0?]")
# These are shown as the reader's computer writes dates, so the file does not say which way round.
_LOCAL_DATES = {"general", "mm-dd-yy", "m/d/yy", "m/d/yy h:mm"}
_ROUNDING = Context(prec=600, rounding=ROUND_HALF_UP)


def as_shown(value: object, code: str) -> str:
    code = code if len(code) <= _MAX_CODE_LENGTH else "General"
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, code)
        case date() | time() if code.lower() in _LOCAL_DATES:
            return str(value).removesuffix(" 00:00:00")
        case datetime():
            return _moment(value, _sections(code)[0])
        case time():
            return _moment(datetime.combine(date(1900, 1, 1), value), _sections(code)[0])
    return str(value) if not isinstance(value, timedelta) else _duration(value, code)


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    """The tokens for positive numbers, and perhaps those for negative ones and for zero."""
    return [_TOKEN.findall(part) for part in _SECTION.findall(code) if part] or [["General"]]


def _literal(token: str) -> str:
    match token[0]:
        case '"' if len(token) > 1:
            return token[1:-1]
        case "\\":
            return token[1:]
        case "_" | "*":  # Padding.
            return ""
        case "[":  # A colour or a condition, or a currency and its country.
            return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return token


def _number(value: float, code: str) -> str:
    plain = f"{value:.15g}" if isinstance(value, float) else str(value)
    if code == "General" or re.search(r"\[[<>=]", code) or not abs(value) < 1e100:
        return plain
    sections = _sections(code)
    own_sign = value < 0 and len(sections) > 1 and "@" not in sections[1]
    tokens = sections[1] if own_sign else sections[0]
    number = abs(Decimal(plain)) * 100 ** min(tokens.count("%"), 1)
    fields = [token for token in tokens if _DIGITS.match(token)]
    if len(fields) > 1:
        # The digits of a telephone number or a postcode are dealt out from the right.
        if value < 0 or value % 1 or not re.fullmatch("[#0]+", "".join(fields)):
            return plain
        digits = _decimal(number, "".join(fields))
        filled = []
        for field in reversed(fields[1:]):
            filled.append(digits[-len(field) :])
            digits = digits[: -len(field)]
        filled.append(digits)
    else:
        filled = [_figure(number, field) for field in fields]
    pieces = []
    for token in tokens:
        if token.lower() in ("general", "@"):
            pieces.append(plain.lstrip("-"))
        else:
            pieces.append(filled.pop() if token in fields else _literal(token))
    shown = ("-" if value < 0 and not own_sign else "") + "".join(pieces).strip()
    return shown if any(map(str.isdigit, shown)) else plain


def _figure(number: Decimal, field: str) -> str:
    if "/" in field:
        return _fraction(Fraction(number), field)
    mantissa, _, exponent = field.upper().partition("E")
    if not exponent:
        return _decimal(number, field)
    places = len(mantissa.partition(".")[2])
    rounded = Context(prec=places + 1, rounding=ROUND_HALF_UP).plus(number)
    power = rounded.adjusted() if rounded else 0
    return f"{_decimal(rounded.scaleb(-power), mantissa)}E{power:+0{len(exponent)}}"


def _decimal(number: Decimal, field: str) -> str:
    bare = field.rstrip(",")  # Each comma at the end stands for a thousand.
    whole, _, decimals = bare.partition(".")
    number = number.scaleb(-3 * (len(field) - len(bare)))
    rounded = number.quantize(Decimal(1).scaleb(-len(decimals)), context=_ROUNDING)
    before, _, after = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.zfill(whole.count("0")) + (f".{after}" if after else "")


def _fraction(number: Fraction, field: str) -> str:
    above, _, below = field.partition("/")
    whole = int(number) if " " in above else 0
    if below.isdigit() and int(below):
        numerator, denominator = round((number - whole) * int(below)), int(below)
    else:
        nearest = (number - whole).limit_denominator(10 ** len(below) - 1)
        numerator, denominator = nearest.as_integer_ratio()
    if numerator % denominator == 0:
        return str(whole + numerator // denominator)
    return f"{whole or ''} {numerator}/{denominator}".strip()


def _moment(moment: datetime, tokens: list[str]) -> str:
    codes = [token.lower() for token in tokens]
    if any(re.match("ddd|mmm", code) for code in codes) and _names_another_language(codes):
        return str(moment).removesuffix(" 00:00:00")
    hour = (moment.hour % 12 or 12) if "am/pm" in codes else moment.hour
    numbers = {"d": moment.day, "m": moment.month, "h": hour, "s": moment.second}
    names = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
    names["am/pm"] = "%p"
    pieces = []
    for place, code in enumerate(codes):
        if code in names:
            pieces.append(moment.strftime(names[code]))
        elif code[0] in numbers:
            number = moment.minute if _is_minutes(codes, place) else numbers[code[0]]
            pieces.append(str(number).zfill(min(len(code), 2)))
        elif re.fullmatch(r"\.0+", code):
            pieces.append(f".{moment.microsecond:06}"[: len(code)])
        else:
            pieces.append(_literal(tokens[place]))
    return "".join(pieces)


def _names_another_language(codes: list[str]) -> bool:
    """`[$-407]` has months named in German. The numbers of English-speaking lands end in 09."""
    return any(re.fullmatch(r"\[\$-(?!en|[\da-f]*09\]).*", code) for code in codes)


def _is_minutes(codes: list[str], place: int) -> bool:
    """`m` is the month, unless it follows hours or comes before seconds."""
    before = [code[0] for code in codes[:place] if code[0] in "ymdhs"]
    after = [code[0] for code in codes[place + 1 :] if code[0] in "ymdhs"]
    return codes[place][0] == "m" and (before[-1:] == ["h"] or after[:1] == ["s"])


def _duration(duration: timedelta, code: str) -> str:
    minutes, seconds = divmod(round(duration.total_seconds()), 60)
    shown = f"{minutes // 60}:{minutes % 60:02}" if "h" in code.lower() else str(minutes)
    return f"{shown}:{seconds:02}" if "s" in code.lower() else shown
