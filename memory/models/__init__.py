from memory.models.conversations import (
    CORRECTION_ORIGIN,
    RULE_ORIGIN,
    RUNNING,
    TITLE_LENGTH,
    Conversation,
    Rating,
    Status,
    Turn,
    TurnPicture,
)
from memory.models.facts import LONGEST_STATEMENT, MemoryChoice, Statement
from memory.models.rules import StoredRule
from memory.models.steps import StepEvent, StepKind
from memory.models.summaries import Summary
