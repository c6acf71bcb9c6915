from dataclasses import replace
from datetime import datetime

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.memory.models import Card
from apps.memory.operations.policies import move_cards, new_policy, set_deck_policy
from apps.memory.schedulers import Decay

from ..models import Track


def create_track(
    *, owner: Learner, language: str, now: datetime, descriptor: str = "", level: str = "beginner"
) -> Track:
    with learner_lock(owner.pk):
        return owner.tracks.create(
            language=language,
            descriptor=descriptor,
            level=level,
            policy=new_policy(owner, Decay()),
            created_at=now,
        )


def star_track(*, track: Track, starred: bool) -> None:
    """Takes the star from whichever track had it."""
    with learner_lock(track.owner_id):
        if starred:
            track.owner.tracks.update(starred=False)
        track.owner.tracks.filter(pk=track.pk).update(starred=starred)


def set_threshold(*, track: Track, threshold: float, now: datetime) -> None:
    """Applies to the track's grammar and to those of its own areas that follow a score."""
    if threshold == track.scheduler.threshold:
        return
    with learner_lock(track.owner_id):
        track.policy = new_policy(track.owner, replace(track.scheduler, threshold=threshold))
        track.save(update_fields=["policy"])
        grammar = Card.objects.filter(item__ticks__track=track)
        move_cards(cards=grammar, policy=track.policy, now=now)
        for deck in Deck.with_bin.filter(
            areas__track=track, policies__is_current=True, policies__scheduler_name=Decay.name
        ):
            set_deck_policy(deck=deck, scheduler=Decay.name, now=now, threshold=threshold)
