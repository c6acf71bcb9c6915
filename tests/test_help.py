"""Help's pages, and the words that they share with the app's."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from mnemo.help import PAGES, page_named
from tests.routes import all_ids, is_found, routes, urls
from tests.world import populate

UNWANTED = re.compile(
    r"\b(items?|entry|entries|tidbits?|areas?|tracks?|OPENAI_\w+|MNEMO_\w+|SHA-256|W-SU"
    r"|True retention|Other right fronts|Wide comma|Model answer)\b",
    re.IGNORECASE,
)


def unwanted_in(html):
    text = strip_tags(re.sub(r"<(script|code|pre)\b.*?</\1>|(?=<)", " ", html, flags=re.DOTALL))
    return set(UNWANTED.findall(text))


@pytest.mark.parametrize("name", PAGES)
def test_a_page_keeps_to_the_words_and_its_links_lead_somewhere(name):
    html = page_named(name).html
    assert unwanted_in(html) == set()
    for page, anchor in re.findall(r'href="(?!http)(?:/help/([\w-]+)/)?#?([^"]*)"', html):
        assert not anchor or f'id="{anchor}"' in page_named(page or name).html, (page, anchor)


def test_it_is_one_tap_away_and_has_no_page_for_operators(learner_client, client):
    assert f'href="{reverse("help")}"' in learner_client.get("/").text
    assert client.get(reverse("help_page", args=["deploying"])).status_code == 404


@pytest.mark.one_database
def test_a_learners_pages_keep_to_the_words(learner_client, learner, now):
    populate(learner)
    ids, found = all_ids(), {}
    for name, converters in routes():
        if name.startswith(("admin_console:", "api", "accounts:logout")):
            continue
        url = next((u for u in urls(name, converters, ids) if is_found(learner_client, u)), None)
        page = url and learner_client.get(url)
        if page and "html" in page.get("Content-Type", ""):
            found[name] = unwanted_in(re.sub(r"SECRET \w+", "", page.text))
    assert len(found) > 100
    assert {name: words for name, words in found.items() if words} == {}
