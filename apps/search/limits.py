MAX_SEARCH_LENGTH = 10_000  # Add-ons ask for hundreds of notes by their ids.
MAX_TERMS = 100
MAX_DEPTH = 6  # SQLite's parser refuses SQL that is nested much deeper.
MAX_SAVED_SEARCHES = 200
MAX_NAME_LENGTH = 100
