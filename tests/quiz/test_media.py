import pytest
from django.urls import reverse

from apps.content.drafts import ItemDraft
from tests.factories import card_of, make_deck

ADDRESS = "/media/00000000-0000-0000-0000-000000000001/"
SHOWN = {
    "picture": f'<img src="{ADDRESS}">',
    "sound": f'<audio src="{ADDRESS}"></audio>',
    "formula": "<math><mi>x</mi></math>",
}


@pytest.fixture
def flags(learner, say):
    def flags(shown=SHOWN["picture"], prompt="Which flag?", answer_html="Peru"):
        face = {"prompt": prompt, "answer": "Peru", "answer_html": answer_html}
        faces = {"forward": face | {"prompt_html": f"{prompt} {shown}"}}
        make_deck(learner, [ItemDraft(prompt, "Peru", faces=faces), ItemDraft("Hund", "dog")])
        say("study set German")

    return flags


@pytest.mark.parametrize("kind", SHOWN)
def test_the_page_shows_it_and_the_terminal_leaves_it_out(flags, say, learner_client, kind):
    flags(SHOWN[kind])
    assert say("study quiz", text_only=True) == "[1] Hund = ???"
    assert "Score: 1/1" in say("dog", text_only=True)
    assert "Study it as flashcards" in say("study quiz", text_only=True)
    say("study quiz")
    assert SHOWN[kind].partition(">")[0] in learner_client.get(reverse("quiz:chat")).text


def test_the_page_asks_a_picture_with_no_words(flags, say):
    flags(prompt="[picture]")
    assert say("study quiz", "Peru").startswith("✓ Correct!")


def test_the_page_shows_an_answers_formula(flags, say, learner_client):
    flags("", answer_html=SHOWN["formula"])
    assert say("study quiz", text_only=True) == "[1] Hund = ???"
    say("study quiz", "I don't know")
    assert SHOWN["formula"] in learner_client.get(reverse("quiz:chat")).text


def test_a_cards_markup_is_cleaned(flags, say, learner_client):
    flags('<img src="x" onerror="go()">')
    say("study quiz")
    assert "go()" not in learner_client.get(reverse("quiz:chat")).text


@pytest.mark.parametrize("message", ["study quiz continue", "Chile", "I don't know"])
def test_the_terminal_passes_over_what_the_page_was_asking(flags, say, learner, message):
    flags()
    say("study quiz")
    assert say(message, text_only=True).endswith("[1] Hund = ???")
    assert "Score: 1/1" in say("dog", text_only=True)
    assert card_of(learner, "Which flag?").reviews == 0
