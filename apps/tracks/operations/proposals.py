"""A list of suggested words: asked for, pruned, and accepted."""

from datetime import datetime

from django.db import transaction

from apps.accounts.languages import language_name
from apps.content.drafts import ItemDraft
from apps.lexicon.models import Pack
from apps.lexicon.queries import credit_for
from apps.llm.endpoint import model_is_configured
from apps.llm.operations import start_run

from ..jobs import SUGGEST_WORDS, WORDS_A_RUN, WordRequest
from ..limits import MAX_NOTE_LENGTH, MAX_SUGGESTIONS, MAX_WORD_LENGTH
from ..models import Area, Proposal, Suggestion, Track
from ..topics import words_about
from .areas import add_words, create_area


@transaction.atomic
def propose_area(
    *, track: Track, description: str, now: datetime, guidance: str = "", tags: str = ""
) -> Proposal:
    """A second click finds the list that the first one made."""
    proposal, created = track.proposals.get_or_create(
        area=None, description=description, guidance=guidance, tags=tags
    )
    if created:
        suggest_words(proposal=proposal, now=now)
    return proposal


@transaction.atomic
def propose_more(*, area: Area, now: datetime) -> Proposal:
    proposal, created = area.track.proposals.get_or_create(
        area=area,
        defaults={"description": area.description or area.deck.name, "guidance": area.guidance},
    )
    if created:
        suggest_words(proposal=proposal, now=now)
    return proposal


@transaction.atomic
def suggest_words(*, proposal: Proposal, now: datetime, replacing: bool = False) -> None:
    """Asks for words not offered before. Those to be replaced stay until the new ones come."""
    if proposal.run and proposal.run.pending:
        return
    track, area = proposal.track, proposal.area
    offered = list(proposal.suggestions.all())
    leave_out = [each.word for each in offered if each.pruned or not replacing]
    meanings_in = track.owner.native_language
    if area:
        side = "back" if area.meanings_first else "front"
        leave_out += area.deck.items.order_by("-id").values_list(side, flat=True)[:MAX_SUGGESTIONS]
        meanings_in = area.meanings_in or meanings_in
    if track.pack and not model_is_configured():
        _suggest_from_pack(
            proposal, track.pack, [*leave_out, *(w.word for w in offered)], replacing
        )
        return
    request = WordRequest(
        language=track.language_name,
        meanings_in=language_name(meanings_in),
        level=track.level,
        goal=track.descriptor,
        description=proposal.description,
        guidance=proposal.guidance,
        tags=(area or proposal).tags.split(),
        leave_out=leave_out,
        replacing=[each.word for each in offered if replacing and not each.pruned],
    )
    proposal.run = start_run(job=SUGGEST_WORDS, data=request, owner=track.owner, now=now)
    proposal.replacing = replacing
    proposal.save(update_fields=["run", "replacing"])


def _suggest_from_pack(proposal: Proposal, pack: Pack, besides: list[str], replacing: bool) -> None:
    words = words_about(pack, proposal.description, besides=besides)[:WORDS_A_RUN]
    if words and replacing:
        proposal.suggestions.filter(pruned=False).update(pruned=True)
    Suggestion.objects.bulk_create(
        Suggestion(
            proposal=proposal,
            word=word.lemma,
            meaning=word.meaning[:MAX_WORD_LENGTH],
            reading=word.reading[:MAX_WORD_LENGTH],
            note=credit_for(pack, words=[word])[:MAX_NOTE_LENGTH],
        )
        for word in words
    )


@transaction.atomic
def prune(*, proposal: Proposal, shown: list[int], kept: list[int]) -> None:
    """Words that came after the page was drawn are not among those shown, and stay as they are."""
    proposal.suggestions.filter(pk__in=shown).update(pruned=True)
    proposal.suggestions.filter(pk__in=kept).update(pruned=False)


@transaction.atomic
def accept_proposal(*, proposal: Proposal, now: datetime) -> Area:
    area = proposal.area or create_area(
        track=proposal.track,
        name=proposal.description,
        now=now,
        description=proposal.description,
        guidance=proposal.guidance,
        tags=proposal.tags,
    )
    drafts = [
        ItemDraft(each.word, each.meaning, each.reading, notes=each.note, run_id=each.run_id)
        for each in proposal.suggestions.filter(pruned=False)
    ]
    add_words(area=area, drafts=drafts, now=now)
    proposal.delete()
    return area
