"""Putting a prompt to the model, within its context. For the worker and commands only."""

from django.conf import settings
from django.utils.text import Truncator

from . import client
from .endpoint import is_openai
from .failures import Failure, InvalidReply, RunFailed
from .jobs import Input, Output, PromptJob
from .models import GenerationRun
from .schemas import ReplySchema
from .tokens import context_size, estimate_tokens

MAX_INPUT_LENGTH = 200_000
# Reasoning counts as output, so a reply may take far more than its own length. These are the most
# that nearly all models accept.
MAX_OUTPUT_TOKENS_AT_OPENAI = 16_000
MAX_OUTPUT_TOKENS_ELSEWHERE = 8000
TOKENS_PER_MESSAGE = 20
MAX_PROBLEM_LENGTH = 250
REPAIR = "That reply cannot be used. {problem}\nSend the corrected JSON object and nothing else."
REPAIRING = "Asking the AI model to correct its answer"

Messages = list[dict[str, str]]


def answer_prompt(
    job: PromptJob[Input, Output], run: GenerationRun, report: client.Report
) -> Output:
    run.model, run.prompt_version = settings.CHAT_MODEL, job.version
    data = job.input_of(run)
    document = job.document_for(data)
    _check_size(job, document)
    messages = [
        {"role": "system", "content": job.instructions},
        {"role": "user", "content": document},
    ]
    reply = _chat(job, run, data, messages, report)
    try:
        return _read(job, data, reply)
    except InvalidReply as error:
        messages = _with_repair(messages, reply.text, str(error), reply_tokens=job.reply_tokens)
    reply = _chat(job, run, data, messages, client.while_doing(REPAIRING, report))
    try:
        return _read(job, data, reply)
    except InvalidReply as error:
        raise RunFailed(Failure.INVALID, str(error)) from None


def _check_size(job: PromptJob[Input, Output], document: str) -> None:
    """Ollama would drop the start of the prompt, which is the instructions, and say nothing."""
    tokens = estimate_tokens(document)
    fitting = min(MAX_INPUT_LENGTH, len(document) * max(0, job.input_tokens) // tokens)
    if len(document) > fitting:
        raise RunFailed(
            Failure.TOO_LARGE,
            f"The input is {len(document):,} characters, about {tokens:,} tokens. A context of "
            f"{context_size():,} tokens (MNEMO_MODEL_CONTEXT) leaves it {job.input_tokens:,}.",
            figures=f"It has {len(document):,} characters, and about {round(fitting, -2):,} fit.",
        )


def _chat(
    job: PromptJob[Input, Output],
    run: GenerationRun,
    data: Input,
    messages: Messages,
    report: client.Report,
) -> client.Completion:
    schema = ReplySchema(job.output_type)
    if job.narrow:
        job.narrow(data, schema)
    most = MAX_OUTPUT_TOKENS_AT_OPENAI if is_openai() else MAX_OUTPUT_TOKENS_ELSEWHERE
    return client.chat(
        run,
        messages,
        schema=schema,
        max_tokens=min(most, _tokens_left(messages)),
        temperature=job.temperature,
        report=report,
    )


def _read(job: PromptJob[Input, Output], data: Input, reply: client.Completion) -> Output:
    """A model may finish its JSON and then run on until it is cut off."""
    try:
        return job.read_reply(data, reply.text)
    except InvalidReply as error:
        if reply.is_cut_off:
            raise RunFailed(Failure.TRUNCATED, str(error)) from None
        raise


def _with_repair(messages: Messages, reply: str, problem: str, *, reply_tokens: int) -> Messages:
    """The faulty reply is shown again only if that leaves room for the new one."""
    problem = Truncator(problem).chars(MAX_PROBLEM_LENGTH)
    request = {"role": "user", "content": REPAIR.format(problem=problem)}
    whole = [*messages, {"role": "assistant", "content": reply}, request]
    if _tokens_left(whole) >= reply_tokens:
        return whole
    return [*messages, {"role": "assistant", "content": "…"}, request]


def _tokens_left(messages: Messages) -> int:
    used = sum(estimate_tokens(each["content"]) + TOKENS_PER_MESSAGE for each in messages)
    return context_size() - used
