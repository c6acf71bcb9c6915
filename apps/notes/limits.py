# In characters.
MAX_SIDE_LENGTH = 500_000
MAX_WRITTEN_LENGTH = 100_000  # a front, back or extra with its markup
MAX_NOTE_LENGTH = 2_000_000  # its fields, or all its cards as they are shown

MAX_NESTING = 20  # of a template's sections, of gaps, or in chemistry
MAX_GAPS = 100  # numbers in a note that is not from a package

# Past these a formula is shown as its source.
MAX_FORMULA_LENGTH = 2000
MAX_FORMULA_PARTS = 600  # commands and groups
