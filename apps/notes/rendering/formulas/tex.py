"""From TeX as people write it for MathJax, which Anki uses, to what `math_core` reads."""

import re
from collections.abc import Callable

# Private characters, which stand in TeX for the ends of a gap and for what each blank one shows.
GAP_START, GAP_END = "\ue000", "\ue001"
HINTS = "".join(map(chr, range(0xE002, 0xE100)))
MARKS = GAP_START + GAP_END + HINTS

TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
SAME_AS = {
    **dict.fromkeys((r"\mbox", r"\hbox", r"\textnormal", r"\textup"), r"\text"),
    **dict.fromkeys((r"\smash", r"\ensuremath", r"\strut", r"\hfill", r"\boldmath"), ""),
    **dict.fromkeys((r"\tiny", r"\scriptsize", r"\footnotesize", r"\small", r"\normalsize"), ""),
    **dict.fromkeys((r"\large", r"\Large", r"\LARGE", r"\huge", r"\Huge"), ""),
    **dict.fromkeys((r"\nonumber", r"\notag"), ""),
    **{r"\cr": r"\\", r"\pmb": r"\boldsymbol", r"\centerdot": r"\cdot", r"\AA": r"\text{Å}"},
    **{r"\sgn": r"\operatorname{sgn}", r"\arccot": r"\operatorname{arccot}"},
}
# Cards number no equations. Each is what begins and what ends the environment.
ENVIRONMENTS = {
    **dict.fromkeys(("equation", "displaymath"), ("{", "}")),
    **dict.fromkeys(
        ("align", "alignat", "alignedat", "flalign", "split"),
        (r"\begin{aligned}", r"\end{aligned}"),
    ),
    **dict.fromkeys(("gather", "multline"), (r"\begin{gathered}", r"\end{gathered}")),
    "eqnarray": (r"\begin{darray}{rcl}", r"\end{darray}"),
    "smallmatrix": (r"{\scriptstyle\begin{matrix}", r"\end{matrix}}"),
}
ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([a-z]+)\*?\}(?:(?<=at\})\{\d\}|(?<=at\*\})\{\d\})?")
COMMENT = re.compile(r"(?<![\\\d])(?<!\d )%.*")
BARE_PERCENT = re.compile(r"(?<!\\)%")
ROW_SPACING = re.compile(r"\\\\\[-?[\d.]+ ?[a-z]{2}\]")
HEX_COLOUR = re.compile(r"color\s*\{#([0-9a-fA-F]{6})\}")
TEXT_COMMANDS = (r"\text", r"\textrm", r"\textbf", r"\textit", r"\textsf", r"\texttt")
OUTSIDE_TEXT = re.compile(rf"(?<!\\)\$([^$]*)\$|([{MARKS}])")
SPECIAL_IN_TEXT = re.compile(r"\\?([_&%#])")


class FormulaError(Exception):
    """It cannot be drawn, and so is shown as its source."""


def without_comments(tex: str) -> str:
    """After a number, `%` was meant as per cent."""
    return BARE_PERCENT.sub(r"\\%", COMMENT.sub("", tex))


def standard(tex: str) -> str:
    tex = TOKEN.sub(lambda token: f"{SAME_AS[token[0]]} " if token[0] in SAME_AS else token[0], tex)
    tex = ENVIRONMENT.sub(_environment, ROW_SPACING.sub(r"\\\\", tex))
    tex = HEX_COLOUR.sub(r"color[HTML]{\1}", tex)
    tex = with_commands(tex, (r"\require", r"\label"), lambda name, inside: "")
    tex = with_commands(tex, (r"\tag",), lambda name, inside: rf"\qquad\text{{({inside})}}")
    tex = with_commands(
        tex,
        (r"\substack",),
        lambda name, inside: rf"\begin{{subarray}}{{c}}{inside}\end{{subarray}}",
    )
    tex = with_commands(tex, TEXT_COMMANDS, _text)
    if (signs := _signs_outside_environments(tex)) & {"&", r"\\"}:
        name = "aligned" if "&" in signs else "gathered"
        return rf"\begin{{{name}}}{tex}\end{{{name}}}"
    return tex


def with_commands(tex: str, names: tuple[str, ...], write: Callable[[str, str], str]) -> str:
    """Replaces each such command, with its argument in braces, by what `write` makes of them."""
    command = re.compile(rf"({'|'.join(map(re.escape, names))})\s*(?=\{{)")
    pieces, done = [], 0
    while found := command.search(tex, done):
        end = group_end(tex, found.end())
        pieces += [tex[done : found.start()], write(found[1], tex[found.end() + 1 : end - 1])]
        done = end
    return "".join(pieces) + tex[done:]


def group_end(tex: str, start: int, brackets: str = "{}") -> int:
    """Just past the bracket that closes the one at `start`."""
    depth = 0
    for token in TOKEN.finditer(tex, start):
        depth += (token[0] == brackets[0]) - (token[0] == brackets[1])
        if depth == 0:
            return token.end()
    raise FormulaError


def _environment(match: re.Match[str]) -> str:
    ends = ENVIRONMENTS.get(match[2])
    return ends[match[1] == "end"] if ends else match[0]


def _text(name: str, inside: str) -> str:
    """Text can hold neither mathematics nor a gap, so it stops for them."""
    pieces = []
    for index, piece in enumerate(OUTSIDE_TEXT.split(inside)):
        if piece and index % 3 == 0:
            # Without the braces, a space that follows would be lost.
            pieces += [name, "{", SPECIAL_IN_TEXT.sub(r"\\\1{}", piece), "}"]
        elif piece:
            pieces.append(piece)
    return "{" + "".join(pieces) + "}"


def _signs_outside_environments(tex: str) -> set[str]:
    signs, depth = set(), 0
    for token in TOKEN.findall(tex):
        depth += (token == r"\begin") - (token == r"\end")
        if depth == 0:
            signs.add(token)
    return signs
