"""Writes the deploy buttons from the addresses under [project.urls] in pyproject.toml."""

import re
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

PAGES = [Path("README.md"), Path("docs/deploying.md")]
PLACE = re.compile(r"(<!-- buttons -->\n).*?(<!-- /buttons -->)", re.DOTALL)


@dataclass(frozen=True)
class Button:
    key: str
    example: str
    pattern: str
    markdown: str


BUTTONS = [
    Button(
        "Repository",
        "https://github.com/OWNER/NAME",
        r"https://github\.com/[\w.-]+/[\w.-]+(?<!\.git)",
        "[![Deploy to Heroku](https://www.herokucdn.com/deploy/button.svg)]"
        "(https://www.heroku.com/deploy?template={})\n",
    ),
    Button(
        "Railway",
        "https://railway.com/new/template/CODE",
        r"https://railway\.com/(new/template|deploy)/[\w?&=-]+",
        "[![Deploy on Railway](https://railway.com/button.svg)]({})\n",
    ),
]


def markdown(addresses: dict[str, str]) -> str:
    lines = []
    for button in BUTTONS:
        if address := addresses.get(button.key, "").rstrip("/"):
            if address == button.example or not re.fullmatch(button.pattern, address):
                sys.exit(f"{button.key} must be your own address, in the form {button.example}.")
            lines.append(button.markdown.format(address))
    return "".join(lines)


def main() -> None:
    project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
    buttons = markdown(project.get("urls", {}))
    for page in PAGES:
        page.write_text(PLACE.sub(rf"\1{buttons}\2", page.read_text("utf-8")), "utf-8")
    if not buttons:
        print("There are no buttons until [project.urls] in pyproject.toml has an address.")


if __name__ == "__main__":
    main()
