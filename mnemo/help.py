"""Help is the manual's pages for learners."""

import re
from dataclasses import dataclass
from functools import cache

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from mnemo import ROOT

TOPICS = {
    "Studying": ["guide", "offline", "answers", "scheduling", "exams", "mistakes", "quiz"],
    "Your cards": ["library", "search", "importing", "anki"],
    "Texts and languages": ["lessons", "languages", "reading"],
    "You and others": ["sharing", "classes", "privacy", "limits"],
}
PAGES = [name for names in TOPICS.values() for name in names]

_LINK = re.compile(r"\[([^\[\]]+)\]\((?!https?:|#)([^()#]*)(#[^()]*)?\)")
_HEADING = re.compile(r"<(h[23])>(.*?)</\1>")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    html: SafeString


@cache
def page_named(name: str) -> Page:
    title, _, text = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8").partition("\n")
    html = _MARKDOWN.render(_LINK.sub(_link, text))
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    return Page(name, title.removeprefix("# "), mark_safe(_HEADING.sub(_with_anchor, html)))


def _link(link: re.Match[str]) -> str:
    """One to a page for operators is left as its words."""
    name = link[2].removesuffix(".md")
    return (
        f"[{link[1]}]({reverse('help_page', args=[name])}{link[3] or ''})"
        if name in PAGES
        else link[1]
    )


def _with_anchor(heading: re.Match[str]) -> str:
    """The same as a code host gives it, so that one link serves both."""
    anchor = re.sub(r"<[^>]*>|&\w+;|[^\w -]", "", heading[2]).lower().replace(" ", "-")
    return f'<{heading[1]} id="{anchor}">{heading[2]}</{heading[1]}>'


@login_not_required
@require_safe
def show(request: HttpRequest, page: str = "guide") -> HttpResponse:
    if page not in PAGES:
        raise Http404
    topics = {topic: list(map(page_named, names)) for topic, names in TOPICS.items()}
    return render(request, "help.html", {"page": page_named(page), "topics": topics.items()})
