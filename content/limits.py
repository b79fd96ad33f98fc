"""Limits that the models and the readers of files must agree on."""

LAST_DAY = 3650
MAX_LESSON_CHARACTERS = 1_000_000
# Lists, quotations, notes and tables inside one another.
MAX_NESTING = 20
LESSON_SUFFIXES = (".md", ".markdown")
MAX_ATTACHMENT_BYTES = 500 * 1024 * 1024

MAX_MINUTES = 7 * 24 * 60
MAX_ATTEMPTS = 100
MAX_WEIGHT = 100
LONGEST_MENTOR_NOTES = 20_000

MOST_SEATS = 10_000

LONGEST_QUESTION = 300
LONGEST_ANSWER = 10_000
MOST_WORDINGS = 20

# Both must fit in one entry of the unique index, at four bytes a character.
LONGEST_HEADING_PATH = 300
LONGEST_LIKELY_QUESTION = 300

LONGEST_CARD_QUESTION = 500
LONGEST_CARD_ANSWER = 1000
LONGEST_CARD_PROOF = 10_000
