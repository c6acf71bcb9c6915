"""Image occlusion: gaps that are shapes on a picture, drawn here as an SVG laid over it."""

import re

from . import cloze
from .errors import RenderError

PREFIX = "image-occlusion:"
CONTAINER = 'id="image-occlusion-container"'
PICTURE = re.compile(r"<img\b[^<>]*>")
UNREADABLE = "Its picture has a mask that is turned or that Mnemo cannot draw."


def with_masks(html: str, masks: str, number: int, *, is_answer: bool) -> str:
    """Lays the shapes that the field `masks` describes over the side's picture."""
    shapes = []
    for gap in cloze.gaps_in(cloze.parse(masks)):
        kind, *pairs = str(gap.parts[0]).removeprefix(PREFIX).split(":")
        values = dict(pair.partition("=")[::2] for pair in pairs)
        if kind == "text":
            continue
        if number in gap.numbers:
            shapes.append(_shape(kind, values, "uncovered" if is_answer else "asked"))
        elif values.get("oi") == "1":  # "Hide all, guess one"
            shapes.append(_shape(kind, values, ""))
    layer = f'<svg viewBox="0 0 1 1" preserveAspectRatio="none">{"".join(shapes)}</svg>'
    header, start, rest = html.partition(CONTAINER) if CONTAINER in html else ("", "", html)
    masked = PICTURE.sub(lambda image: f'<div data-as="masked">{image[0]}{layer}</div>', rest, 1)
    return header + start + masked


def _shape(kind: str, values: dict[str, str], role: str) -> str:
    try:
        geometry = _geometry(kind, values)
    except (KeyError, ValueError) as error:
        raise RenderError(UNREADABLE) from error
    return f'<{kind} data-as="{role}" {geometry}></{kind}>'


def _geometry(kind: str, values: dict[str, str]) -> str:
    """Numbers are fractions of the picture. The earliest masks used pixels, of an unknown size."""
    left, top = float(values["left"]), float(values["top"])
    if float(values.get("angle", 0)) or max(left, top) > 1:
        raise ValueError(values)
    match kind:
        case "rect":
            width, height = float(values["width"]), float(values["height"])
            return f'x="{left}" y="{top}" width="{width}" height="{height}"'
        case "ellipse":
            rx, ry = float(values["rx"]), float(values["ry"])
            return f'cx="{left + rx:.4f}" cy="{top + ry:.4f}" rx="{rx}" ry="{ry}"'
        case "polygon":
            # Moving a polygon changes its corner, and leaves its points as they were drawn.
            numbers = [float(each) for each in values["points"].replace(",", " ").split()]
            xs, ys = numbers[::2], numbers[1::2]
            right, down = left - min(xs), top - min(ys)
            points = (f"{x + right:.4f},{y + down:.4f}" for x, y in zip(xs, ys, strict=True))
            return f'points="{" ".join(points)}"'
    raise ValueError(kind)
