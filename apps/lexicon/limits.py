MEGABYTE = 1024 * 1024

MAX_FILES = 2000
MAX_UNPACKED_MEGABYTES = 2000
MAX_DOWNLOAD_MEGABYTES = 200
MAX_UPLOAD_MEGABYTES = 100
MAX_ARCHIVE_DEPTH = 3
MAX_LINE_LENGTH = 4_000_000
MAX_SENTENCES = 1_000_000
MAX_SENTENCE_LENGTH = 500
MAX_TRANSLATIONS = 20
MAX_VARIANTS = 100
MAX_HEADWORDS = 1_000_000
MAX_WORD_LENGTH = 100
MAX_SENSES = 40
MAX_SENSE_LENGTH = 400
MAX_CREDIT_LENGTH = 300
MAX_EXAMPLES = 200
"""How many of a word's sentences it lists, the easiest first."""


class PackError(ValueError):
    """The message is one sentence, for whoever is adding the pack."""


class NoRoomError(PackError):
    """The operator can allow more."""
