"""Every route of ours, and the addresses that it has for the rows in the database."""

import itertools

from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse
from django.urls.converters import UUIDConverter

from apps.content.models import Media
from tests.world import own_models

# A value for each parameter that does not name a row.
PLAIN_ARGUMENTS = {"uidb64": "x", "token": "x", "job_id": "x", "extension": "csv", "page": "guide"}


def routes(patterns=None, namespace="", converters=None):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        found = (converters or {}) | pattern.pattern.converters
        if not isinstance(pattern, URLResolver):
            yield f"{namespace}{pattern.name}", found
        elif pattern.namespace != "admin":
            prefix = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, prefix, found)


def all_ids():
    """Each row's id, with the name of its model."""
    fields = {model: "uuid" for model in own_models() if hasattr(model, "uuid")} | {Media: "digest"}
    return [
        (model._meta.model_name, each)
        for model, field in fields.items()
        for each in model.objects.order_by("pk").values_list(field, flat=True)
    ]


def urls(name, converters, ids):
    """The route's address for each way of filling in its ids, the likeliest first."""
    choices = [
        likeliest_first(ids, parameter)
        if isinstance(converter, UUIDConverter)
        else [PLAIN_ARGUMENTS[parameter]]
        for parameter, converter in converters.items()
    ]
    return (reverse(name, args=arguments) for arguments in itertools.product(*choices))


def likeliest_first(ids, parameter):
    """For `run_id`, the ids of `GenerationRun` and then all the others."""
    noun = parameter.removesuffix("_id").replace("digest", "media")
    ranked = sorted(ids, key=lambda row: (row[0] != noun, noun not in row[0]))
    return [each for _, each in ranked]


def is_found(client, url):
    with transaction.atomic():
        response = client.get(url)
        if response.status_code == 405:
            response = client.post(url)
        transaction.set_rollback(True)
    return response.status_code != 404
