"""Every way a run can fail, in the words a learner reads."""

from django.db import models


class Failure(models.TextChoices):
    NOT_CONFIGURED = "not_configured", "No AI model is set up on this Mnemo."
    DAILY_CAP = "daily_cap", "You have used today's AI allowance. It starts afresh at 04:00."
    INSTANCE_CAP = (
        "instance_cap",
        "This Mnemo has used today's AI allowance for all its learners. "
        "It starts afresh at 00:00 UTC.",
    )
    TOO_LARGE = "too_large", "This is too much to send to the AI model at once."
    UNREACHABLE = "unreachable", "Mnemo could not reach the AI model."
    TIMEOUT = "timeout", "The AI model took too long to answer."
    RATE_LIMIT = "rate_limit", "The AI model is busy or out of credit. Try again in a minute."
    PROVIDER_ERROR = "provider_error", "The AI model's service had a fault. Try again in a minute."
    BAD_KEY = "bad_key", "The AI model's service refused the key. Tell whoever runs this Mnemo."
    REJECTED = (
        "rejected",
        "The AI model's service rejected the request. "
        "Whoever runs this Mnemo should check the model's name and address.",
    )
    NOT_A_MODEL = (
        "not_a_model",
        "Something other than an AI model answered. "
        "Whoever runs this Mnemo should check the model's address.",
    )
    REFUSAL = "refusal", "The AI model declined to answer this."
    TRUNCATED = "truncated", "The AI model's answer was cut off."
    INVALID = "invalid", "The AI model gave an answer that Mnemo could not use."
    NO_SPEECH = "no_speech", "The AI model heard no speech in this recording."
    NO_WORKER = (
        "no_worker",
        "Mnemo's background worker did not pick this up. "
        "If that happens again, tell whoever runs this Mnemo.",
    )
    INTERRUPTED = "interrupted", "The work was interrupted before the AI model answered."
    CANCELLED = "cancelled", "This was cancelled before the AI model answered."
    INTERNAL = "internal", "Something went wrong in Mnemo while it was using the AI model."


class RunFailed(Exception):
    """Its text is the learner's message; `detail` is for the operator, and holds no key."""

    def __init__(self, failure: Failure, detail: str = "", *, figures: str = "") -> None:
        super().__init__(f"{failure.label} {figures}".strip())
        self.failure = failure
        self.detail = detail


class InvalidReply(Exception):
    """Raised by a job's `check`. The model is shown the text and asked once to put it right."""
