"""The requests of the card player, with no browser."""

from uuid import uuid4

from django.test import Client
from django.urls import reverse


class Device:
    def __init__(self, session):
        self.session = session
        self.client = Client(headers={"Mnemo-Learner": str(session.owner.uuid)})
        self.client.force_login(session.owner)

    def batch(self, *in_hand, recap=False):
        fields = {"in_hand": " ".join(str(each["card"]) for each in in_hand), "recap": recap}
        return self.client.post(reverse("practice:batch", args=[self.session.uuid]), fields).json()

    def questions(self, *in_hand):
        return self.batch(*in_hand)["questions"]

    def fields(self, question, **more):
        deck = self.session.deck.uuid if self.session.deck else ""
        named = {"session": self.session.uuid, "kind": self.session.kind, "deck": deck}
        return named | {"ticket": question["ticket"], "answer_id": uuid4()} | more

    def keep(self, question=None, **more):
        """Answers that question or the next. Returns a function that sends the answer."""
        fields = self.fields(question or self.questions()[0], **more)
        return lambda **changes: self.client.post(
            reverse("practice:answer_ticket"), fields | changes
        )

    def answer(self, question=None, **more):
        return self.keep(question, **more)()

    def undo(self, answer_id):
        return self.client.post(reverse("practice:undo", args=[answer_id]))


def labels(questions):
    return [question["label"] for question in questions]


def shown(session):
    """The HTML of the session's next question."""
    return Device(session).questions()[0]["html"]
