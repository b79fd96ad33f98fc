"""Load what the first question would otherwise wait for."""

from assistant.understand.intents.recognition import prepare_intents
from courses.api import load_search_models
from memory.api import prepare_topics


def warm_up() -> None:
    load_search_models()
    prepare_intents()
    prepare_topics()
