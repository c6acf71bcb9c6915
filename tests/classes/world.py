from datetime import timedelta
from uuid import uuid4

from django.urls import reverse
from django.utils import timezone

from apps.classes.assignments.operations import assign
from apps.classes.copies.operations import copy_shared
from apps.classes.joining.codes import open_code
from apps.classes.joining.operations import add_roster, join_with_account
from apps.classes.operations import create_class, create_team, share_deck
from tests.factories import make_deck


def publish(deck):
    """The deck's public link."""
    share_deck(deck=deck, public=True)
    return deck.shares.get()


def copy_for(learner, deck):
    return copy_shared(share=publish(deck), learner=learner, now=timezone.now())


class Classroom:
    def __init__(self, owner, name="8B"):
        now = timezone.now()
        self.team = create_class(owner=owner, name=name, teacher_name="The teacher", now=now)
        self.teacher = self.team.memberships.get()
        self.code = open_code(teacher=self.teacher, days=7, now=now)

    def url(self, name):
        return reverse(f"classes:{name}", args=[self.team.uuid])

    def join(self, learner, name):
        member = join_with_account(code=self.code, learner=learner, name=name, now=timezone.now())
        learner.refresh_from_db()
        return member

    def add(self, *names):
        return add_roster(teacher=self.teacher, names=list(names), now=timezone.now())

    def assign(self, deck, *, days=4, goal="once", **terms):
        now = timezone.now()
        due_on = deck.owner.study_date(now) + timedelta(days=days)
        return assign(
            teacher=self.teacher,
            deck=deck,
            title=deck.name,
            due_on=due_on,
            goal=goal,
            now=now,
            **terms,
        )


def populate(learner):
    now = timezone.now()
    team = create_team(owner=learner, name="SECRET team", now=now)
    deck = make_deck(learner, {"SECRET team word": "SECRET meaning"}, name="SECRET team deck")
    share_deck(deck=deck, public=False, teams=[team])
    copy_shared(share=deck.shares.get(), learner=learner, now=now)

    # With nobody else in the world, they are their own pupil, in a second class.
    room, other = Classroom(learner, name="SECRET class"), Classroom(learner, name="SECRET other")
    other.team.memberships.update(is_teacher=False)
    assignment = room.assign(deck, days=-30)
    work = other.teacher.work.create(assignment=assignment)
    work.answers.create(attempt=uuid4(), key=assignment.keys[0], verdict="wrong", day=1)
    learner.password_resets.create(teacher=room.teacher, made_at=now)


def add_pupil(learner):
    """For the routes that need somebody else in the class that `populate` made."""
    teacher = learner.memberships.get(is_teacher=True)
    add_roster(teacher=teacher, names=["SECRET pupil"], now=timezone.now())
