"""The parts of an endpoint's replies that Mnemo reads, and what they cost."""

from decimal import Decimal
from typing import Annotated, Any

from django.conf import settings
from pydantic import AliasChoices, BaseModel, Field, ValidationError

Count = Annotated[int | None, Field(ge=0, le=10**9)]


class Usage(BaseModel):
    input_tokens: Count = Field(
        None, validation_alias=AliasChoices("prompt_tokens", "input_tokens")
    )
    output_tokens: Count = Field(
        None, validation_alias=AliasChoices("completion_tokens", "output_tokens")
    )
    seconds: Decimal | None = Field(None, ge=0, le=10**6)

    def chat_cost(self) -> Decimal | None:
        """None means unknown, which is not the same as free."""
        prices = settings.PRICE_PER_MILLION_INPUT, settings.PRICE_PER_MILLION_OUTPUT
        if self.input_tokens is None or prices == (None, None):
            return None
        read = self.input_tokens * (prices[0] or Decimal())
        written = (self.output_tokens or 0) * (prices[1] or Decimal())
        return (read + written) / 1_000_000

    def audio_cost(self) -> Decimal | None:
        price: Decimal | None = settings.PRICE_PER_AUDIO_MINUTE
        if self.seconds is None or price is None:
            return None
        return self.seconds * price / 60


class Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class Choice(BaseModel):
    message: Message
    finish_reason: str | None = None


class ChatReply(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Usage | None = None


class ErrorReply(BaseModel):
    """An error stands in place of the reply or, at OpenRouter, in its first choice."""

    error: dict[str, Any] | str | None = None
    choices: list["ErrorReply"] | None = None

    @classmethod
    def error_in(cls, body: str) -> dict[str, Any] | str | None:
        try:
            reply = cls.model_validate_json(body)
        except ValidationError:
            return None
        return next((each.error for each in [reply, *(reply.choices or [])] if each.error), None)


class TranscriptionReply(BaseModel):
    text: str
    usage: Usage | None = None
