"""Bytes to text, whichever program saved them."""

import chardet
import webencodings


class NotTextError(ValueError):
    """The bytes are not text in any encoding."""


def decode(data: bytes, declared: str | None = None) -> str:
    """`declared` is the character set that a web page or its server names."""
    if declared and (known := webencodings.lookup(declared)):
        text: str = webencodings.decode(data, known)[0]
        return text
    # All of it is examined: a list's first accent may be on its last line.
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise NotTextError("This is not a text file.")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise NotTextError("The text in this file is damaged. Save it again as UTF-8.") from error
