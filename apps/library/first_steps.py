"""From a new account to its first card."""

from datetime import datetime
from typing import NamedTuple

from django import forms
from django.conf import settings
from django.urls import reverse

from apps.accounts.languages import language_name
from apps.accounts.models import Learner
from apps.drills.course.operations import start_sitting
from apps.leitner.operations import change_settings, open_session
from apps.leitner.planners.review import DailyReview, Mode
from apps.memory.operations.policies import choose_for_new_decks
from apps.memory.schedulers import FSRS, Leitner
from apps.tracks.operations.tracks import create_track

from .starters import add_starter_deck, starters


class Limits(NamedTuple):
    daily_limit: int
    new_per_day: int


LIMITS = {5: Limits(30, 4), 10: Limits(60, 8), 20: Limits(120, 15), 30: Limits(200, 25)}
"""By minutes a day. A new card brings about seven reviews after it, at eight seconds each."""
OWN = {
    "portability:import": "My own list or Anki deck",
    "lessons:new": "A text or poem",
    "tracks:new": "Another language",
}


def courses() -> dict[str, str]:
    """Told by their files, which take a second to read."""
    codes = (path.stem for path in (settings.FIXTURES_ROOT / "languages").glob("*.toml"))
    return dict(sorted(((code, language_name(code)) for code in codes), key=lambda each: each[1]))


def _subjects() -> list[tuple[str, str]]:
    taught = courses()
    decks = {
        slug: each.name
        for slug, each in starters().items()
        if taught.keys().isdisjoint([each.front_language, each.back_language])
    }
    return list((taught | decks | OWN).items())


class FirstStepsForm(forms.Form):
    subject = forms.ChoiceField(
        label="What do you want to learn?", choices=_subjects, widget=forms.RadioSelect
    )
    minutes = forms.TypedChoiceField(
        label="How long a day?",
        coerce=int,
        choices=[(each, f"{each} min") for each in LIMITS],
        initial=10,
        widget=forms.RadioSelect,
    )
    scheduler = forms.ChoiceField(
        label="How long should it last?",
        choices=[(FSRS.name, "For good"), (Leitner.name, "Until a test")],
        initial=FSRS.name,
        widget=forms.RadioSelect,
    )


def take_first_steps(
    *, learner: Learner, subject: str, minutes: int, scheduler: str, now: datetime
) -> str:
    """Returns the address of the first card, or of the page that takes the learner's material."""
    change_settings(learner=learner, **LIMITS[minutes]._asdict())
    choose_for_new_decks(learner=learner, scheduler=scheduler)
    if subject in OWN:
        return reverse(subject)
    if subject in courses():
        track = learner.tracks.filter(language=subject).first()
        track = track or create_track(owner=learner, language=subject, now=now)
        return start_sitting(track=track, now=now).get_absolute_url()
    add_starter_deck(owner=learner, starter=starters()[subject], now=now)
    options = {"mode": Mode.USUAL.value}
    session = open_session(learner=learner, kind=DailyReview.kind, options=options, now=now)
    return session.get_absolute_url()
