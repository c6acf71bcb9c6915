"""Who may read what. A closed account's links end at once, before it is erased."""

from django.db.models import Exists, Q, QuerySet

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import Deck, DeckItem

from .models import Assignment, Copy, Membership, Share, Team, Work


def open_teams() -> QuerySet[Team]:
    return Team.objects.filter(owner__is_active=True)


def admits_newcomers(*, token: str) -> bool:
    """Anyone with an account can make a team, so its link alone is no invitation to sign up."""
    return open_teams().filter(token=token, is_class=False, owner__may_invite=True).exists()


def teams_of(learner: Learner) -> QuerySet[Team]:
    return open_teams().filter(id__in=learner.memberships.values("team")).order_by("name", "id")


def teams_to_share_with(learner: Learner) -> QuerySet[Team]:
    """In a class, only teachers share."""
    as_pupil = learner.memberships.filter(team__is_class=True, is_teacher=False)
    return teams_of(learner).exclude(id__in=as_pupil.values("team"))


def teaching(learner: Learner) -> QuerySet[Membership]:
    places = learner.memberships.filter(is_teacher=True, team__in=open_teams())
    return places.select_related("team").order_by("team__name", "id")


def pupils_of(team: Team) -> QuerySet[Membership]:
    return team.memberships.filter(is_teacher=False, learner__is_active=True)


def open_assignments() -> QuerySet[Assignment]:
    """One whose deck is in the bin waits there with it."""
    return Assignment.objects.filter(deck__bin_entry=None, deck__owner__is_active=True)


def assignments_of(team: Team) -> QuerySet[Assignment]:
    """The latest first."""
    return open_assignments().filter(teacher__team=team).order_by("-due_on", "-id")


def work_of(learner: Learner) -> QuerySet[Work]:
    return Work.objects.filter(pupil__learner=learner, assignment__in=open_assignments())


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
    shares = Share.objects.filter(deck=deck)
    is_assigned = Exists(Assignment.objects.filter(deck=deck)) & ~Exists(shares)
    with_all = Exists(shares.filter(alone=False)) | is_assigned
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
    """While the link that it was copied by stands, or the learner's team or class has it."""
    if work_of(copy.deck.owner).filter(assignment__deck=copy.original_id).exists():
        return True
    by_link = Q(pk=copy.share_id, membership=None)
    by_team = Q(membership__team__in=teams_of(copy.deck.owner))
    return open_shares().filter(by_link | by_team, deck=copy.original_id).exists()
