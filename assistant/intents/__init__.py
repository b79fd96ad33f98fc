"""Tell what kind of message a student sent, from example phrasings and without a paid model."""

from assistant.intents.kinds import Intent
from assistant.intents.recognising import prepare_intents, recognise, speaks_of_studies
from assistant.intents.splitting import split_questions

__all__ = ["Intent", "prepare_intents", "recognise", "speaks_of_studies", "split_questions"]
