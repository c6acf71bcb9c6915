"""Who may read what. A closed account's links end at once, before it is erased."""

from django.db.models import Exists, Q, QuerySet

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import Deck, DeckItem

from .models import Copy, Membership, Share, Team


def open_teams() -> QuerySet[Team]:
    return Team.objects.filter(owner__is_active=True)


def admits_newcomers(*, token: str) -> bool:
    """Anyone with an account can make a team, so its link alone is no invitation to sign up."""
    return open_teams().filter(token=token, owner__may_invite=True).exists()


def teams_of(learner: Learner) -> QuerySet[Team]:
    return open_teams().filter(id__in=learner.memberships.values("team")).order_by("name", "id")


def members_of(team: Team) -> QuerySet[Membership]:
    members = team.memberships.filter(learner__is_active=True)
    return members.select_related("learner").order_by("id")


def open_shares() -> QuerySet[Share]:
    shares = Share.objects.filter(deck__owner__is_active=True, deck__bin_entry=None)
    return shares.select_related("deck__owner", "membership__team")


def shared_with(team: Team) -> QuerySet[Share]:
    return open_shares().filter(membership__team=team)


def shelf_of(team: Team) -> QuerySet[Share]:
    return shared_with(team).order_by("deck__name", "id")


def decks_shared_with(deck: Deck) -> QuerySet[Deck]:
    """Itself and, unless it is shared alone, all beneath it."""
    with_all = Exists(Share.objects.filter(deck=deck, alone=False))
    return tree.with_all_beneath(deck).filter(Q(pk=deck.pk) | with_all)


def entries_shared_with(deck: Deck) -> QuerySet[DeckItem]:
    return DeckItem.objects.filter(deck__in=decks_shared_with(deck))


def size_as_shared(deck: Deck) -> int:
    return entries_shared_with(deck).values("item").distinct().count()


def not_yet_copied(learner: Learner) -> QuerySet[Share]:
    """What others have shared with the learner's teams, newest first."""
    shares = open_shares().filter(membership__team__in=teams_of(learner))
    copied = copies_of(learner).exclude(original=None).values("original")
    shares = shares.exclude(deck__owner=learner).exclude(deck__in=copied)
    return shares.order_by("-id")


def shared_above(deck: Deck, *, or_itself: bool = False) -> Deck | None:
    """A deck that is shared with all beneath it, and so with this one."""
    decks = Q(deck__in=tree.above(deck)) | (Q(deck=deck) if or_itself else Q())
    share = Share.objects.filter(decks, alone=False).select_related("deck").first()
    return share.deck if share else None


def copies_of(learner: Learner) -> QuerySet[Copy]:
    return Copy.objects.filter(deck__owner=learner, deck__bin_entry=None)


def copy_of(learner: Learner, original_id: int) -> Copy | None:
    return copies_of(learner).filter(original=original_id).first()


def gets_updates(copy: Copy) -> bool:
    """While the link that it was copied by stands, or a team of the learner's has the original."""
    by_link = Q(pk=copy.share_id, membership=None)
    by_team = Q(membership__team__in=teams_of(copy.deck.owner))
    return open_shares().filter(by_link | by_team, deck=copy.original_id).exists()
