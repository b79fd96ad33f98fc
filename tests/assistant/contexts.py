"""A turn's context and prompt, for tests of one step."""

from assistant.core.context import TurnContext
from assistant.core.plan import Plan
from assistant.core.student import StudentContext
from assistant.llm.prompt import Prompt
from assistant.understand.message import understand
from courses.search.results import Evidence
from memory.api import TurnRules, previous_turn


def context_of(turn):
    asker = StudentContext(turn)
    return TurnContext(turn, asker, TurnRules(asker.student, asker.course, turn.message))


def prompt_for(context):
    message = understand(context.asker, previous_turn(context.turn))
    return Prompt(context, message, Plan(Evidence(), without_model=None))
