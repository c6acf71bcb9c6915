"""Sitting a practice test, as its pages do."""

from django.urls import reverse

from apps.practice.models import Session

BOTH = "typed choice"


def set_test(client, count=20, ways="typed", these=None, **fields):
    fields = {"count": count, "ways": ways, "moves_cards": "on"} | fields
    page = client.post(reverse("practice:new_paper"), fields, query_params=these or {})
    return Session.objects.get(uuid=page.url.split("/")[3])


def to(name, session):
    return reverse(f"practice:{name}", args=[session.uuid])


def fields_for(session, answers):
    """From `{prompt: what is typed, or the text of the option chosen}`."""
    fields = {}
    for exercise in session.exercises.all():
        if (given := answers.get(exercise.content["prompt"]["text"])) is not None:
            options = [each["text"] for each in exercise.content.get("choices", [])]
            fields[str(exercise.position)] = options.index(given) if options and given else given
    return fields


def hand_in(client, session, answers):
    return client.post(to("hand_in", session), fields_for(session, answers), follow=True)
