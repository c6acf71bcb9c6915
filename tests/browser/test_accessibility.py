"""axe-core finds nothing serious on any page, or at any step of studying."""

import itertools

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from apps.classes.models import Share, Team
from apps.lessons.exercises.catalogue import templates_for
from apps.remediation.causes import Cause
from tests.browser.tapping import pause_between_taps
from tests.classes.world import add_pupil, publish
from tests.factories import make_deck
from tests.lessons.study.playing import play, question, start_only
from tests.lessons.world import POEM, PROSE, make_lesson
from tests.remediation.stories import DOG, FACT, known_deck, practise, right_response, start_repair
from tests.routes import routes
from tests.sessions import answer, current, start_review
from tests.world import own_models, populate

# The second look repeats only the rules that colour can change.
LOOKS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
# A page that polls could be replaced while it is being looked at.
STOP_POLLING = """document.addEventListener("htmx:beforeRequest", event => {
  const isAskedFor = event.detail.requestConfig.triggeringEvent || event.detail.elt.id === "word";
  if (!isAskedFor) event.preventDefault();
})"""
TOO_WIDE_WITH_LARGE_TEXT = """() => {
  document.documentElement.style.fontSize = "200%";
  const labels = [...document.querySelectorAll(".places span")].map(e => e.getBoundingClientRect());
  const areApart = labels.every((box, at) => !at || box.left >= labels[at - 1].right + 1);
  if (!areApart) return "The tabs' labels touch.";
  if (document.documentElement.scrollWidth <= innerWidth) return "";
  const sticksOut = element => element.getBoundingClientRect().right > innerWidth;
  const last = [...document.querySelectorAll("body *:not(.scroll *)")].findLast(sticksOut);
  return last?.outerHTML.slice(0, 200) ?? "Some text sticks out.";
}"""
SERIOUS_FINDINGS = """async options => {
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
  return violations
    .filter(rule => ["serious", "critical"].includes(rule.impact))
    .map(rule => `${rule.id}: ${rule.nodes[0].html}`);
}"""


@pytest.fixture
def context_options():
    return {"viewport": {"width": 360, "height": 640}}


@pytest.fixture
def audit(axe_path, page):
    """Looks at an address, or at the page as it stands, and returns the findings so far."""
    page.add_init_script(path=axe_path)
    page.add_init_script(STOP_POLLING)
    findings = []

    def look(url=None):
        if url:
            page.goto(url)
        for scheme, options in LOOKS.items():
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate(SERIOUS_FINDINGS, options)
            findings.extend(f"{page.url} ({scheme}) {each}" for each in found)
        return findings

    yield look
    assert not findings, "\n".join(findings)


def values_for(parameter):
    """What may stand for a route's parameter: `deck_id` is any deck's id, and so on."""
    if parameter == "token":
        return [each.token for model in (Share, Team) for each in model.objects.all()]
    named = [model for model in own_models() if hasattr(model, "uuid")]
    models = [model for model in named if parameter.removesuffix("_id") in model.__name__.lower()]
    return [each.uuid for model in models for each in model.objects.all()]


def pages_for(client):
    """An address for each route that gives this client a whole page."""
    pages = {}
    for name, parameters in routes():
        for arguments in itertools.product(*map(values_for, parameters)):
            response = client.get(url := reverse(name, args=arguments))
            if response.status_code == 200 and b"<html" in response.getvalue():
                pages[name] = url
            if name in pages or response.status_code == 405:
                break
    return pages


def press(page, name, *, until):
    pause_between_taps(page)
    page.get_by_role("button", name=name).first.click()
    expect(page.locator(until).first).to_be_visible()


def test_a_fault_is_found(audit, page):
    page.goto("/login/")
    page.evaluate("document.querySelector('main button').textContent = ''")
    findings = audit()
    assert "(light) button-name" in findings.pop()


def test_a_learners_pages_and_the_console(audit, learner_page, client, learner, settings):
    settings.OPERATOR_PASSWORD = "the operator's own phrase"
    for empty in ("/", "/library/", "/progress/", "/mistakes/", "/console/unlock/"):
        audit(empty)
    populate(learner)
    add_pupil(learner)
    learner_page.get_by_label("Password").fill(settings.OPERATOR_PASSWORD)
    press(learner_page, "Unlock", until="text=Learners")
    client.cookies.load({each["name"]: each["value"] for each in learner_page.context.cookies()})

    pages, too_wide = pages_for(client), []
    assert {"library:item", "lessons:lesson", "admin_console:learners"} <= set(pages)
    for url in pages.values():
        audit(url)
        if what := learner_page.evaluate(TOO_WIDE_WITH_LARGE_TEXT):
            too_wide.append(f"{url}: {what}")
    assert not too_wide, "\n".join(too_wide)


def test_a_strangers_pages(audit, learner, allowed_errors):
    populate(learner)
    publish(make_deck(learner, name="Public"))
    pages = pages_for(Client())
    assert {"accounts:login", "accounts:signup", "classes:shared"} <= set(pages)
    allowed_errors.append("404")
    for url in [*pages.values(), "/no-such-page/"]:
        audit(url)


def test_a_flashcard_its_answer_and_its_editor(audit, learner_page, learner):
    make_deck(learner)
    learner_page.goto(start_review(learner).get_absolute_url())
    learner_page.wait_for_selector("[data-answer]")
    audit()
    press(learner_page, "History", until=".card-history")
    press(learner_page, "Show answer", until="[name=rating]")
    audit()
    press(learner_page, "Edit this card", until="#editor form")
    audit()


def test_the_players_bar_fits_large_text_once_it_has_undo_and_edit(learner_page, learner):
    make_deck(learner)
    learner_page.goto(start_review(learner).get_absolute_url())
    press(learner_page, "Show answer", until="[name=rating]")
    press(learner_page, "Unknown", until="text=Katze")
    assert learner_page.evaluate(TOO_WIDE_WITH_LARGE_TEXT) == ""


def test_the_offline_today_with_its_cards(audit, learner_page, learner):
    make_deck(learner)
    learner_page.goto("/")
    learner_page.wait_for_selector("[data-stock=full]")
    learner_page.goto("/offline/")
    learner_page.wait_for_selector("#adder")
    audit()


def test_each_verdict_and_the_question_of_why(audit, learner_page, learner):
    known_deck(learner)
    audit(start_review(learner).get_absolute_url())
    for typed, verdict in [("kennen", "correct"), ("wisen", "close"), ("die Hund", "wrong")]:
        learner_page.get_by_label("Your answer").fill(typed)
        press(learner_page, "Check", until=f".verdict.{verdict}")
        if verdict == "wrong":
            press(learner_page, "Why do I keep missing this?", until=".repair")
        audit()
        press(learner_page, "Next", until="[data-answer]")
    press(learner_page, "Finish", until=".summary")
    audit()


def test_each_kind_of_repair_step(audit, learner_page, learner):
    practise(known_deck(learner), {DOG: ["die Hund"], FACT: [""]})
    seen = set()
    for front, cause in [(DOG, Cause.SLIP), (FACT, Cause.FORGOT)]:
        session = start_repair(learner.episodes.get(item__front=front), cause)
        while exercise := current(session):
            if exercise.type not in seen:
                seen.add(exercise.type)
                audit(session.get_absolute_url())
            answer(session, right_response(exercise))
    assert seen == {"repair_note", "repair_pick", "repair_recall", "repair_hook"}


def test_each_lesson_exercise_and_a_verdict_in_parts(audit, learner_page, learner):
    seen = set()
    for text in (POEM, PROSE):
        lesson = make_lesson(learner, text, name=text[:9], hints="always")
        session = start_only(lesson, "fill_blank")
        audit(session.get_absolute_url())
        play(session)
        for template_id in sorted(set(templates_for(lesson.form)) - seen):
            session = start_only(lesson, template_id)
            if (exercise := question(session)) and exercise.type == template_id:
                seen.add(template_id)
                audit(session.get_absolute_url())
                if template_id == "cold_open":
                    press(learner_page, "I don’t know", until=".marked-parts")
                    audit()
    assert len(seen) == 11  # All but the two that need a model.
