MAX_TOKENS = 100
MAX_TOKEN_NAME_LENGTH = 100

REQUESTS_PER_MINUTE = 600
# Of any JSON body. Each costs some hundred bytes to hold, though three can spell it.
MAX_JSON_VALUES = 200_000

PAGE_SIZE = 50
MAX_PAGE_SIZE = 200

# AnkiConnect, in one request. Its files come inside the JSON, a third larger than they are.
MAX_ANKICONNECT_MEGABYTES = 20
MAX_ACTIONS = 200
MAX_NOTES_AND_CARDS = 1000
MAX_FILES_PER_NOTE = 20
FILES_PER_HOUR = 5000
MAX_DRAWING_MEGABYTES = 2  # An SVG is checked as a tree, which is many times its size.
