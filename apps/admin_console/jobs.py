from pathlib import Path

from pydantic import BaseModel

from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob


class Call(BaseModel):
    word: str


class Echo(BaseModel):
    echo: str


def check_echo(call: Call, output: Echo) -> Echo:
    if output.echo != call.word:
        raise InvalidReply("`echo` must be exactly the input's `word`.")
    return output


CONNECTION_TEST = PromptJob(
    prompt=Path(__file__).parent / "prompts" / "connection_test.md",
    input_type=Call,
    output_type=Echo,
    check=check_echo,
)
