"""The public interface of `memory`, beside its models."""

from memory import steps
from memory.expiry import expire_conversations
from memory.facts.classifiers import prepare_topics
from memory.facts.erasure import delete_fact, erase_memory, has_memory
from memory.facts.recall import (
    earlier_messages,
    may_know_answer,
    profile_facts,
    recall,
    search_memory,
    statements_about,
)
from memory.facts.store import store_facts
from memory.handoff import Section, pack_handoff, section_tokens
from memory.history import (
    Exchange,
    History,
    earlier_turns,
    exchange_of,
    gist_of,
    history_of,
    previous_turn,
    recent_turns,
)
from memory.needs import HistoryQuery, conversation_items, recalled_items, relevance
from memory.packer import (
    Item,
    Part,
    allocate,
    history_ceiling,
    json_quote,
    pack_history,
    render,
    shorten,
    tokens_of,
)
from memory.replies import Citation, Reply, Source, dump_citation, load_citation
from memory.rule import Action as RuleAction
from memory.rules.defaults import rule_text
from memory.rules.engine import Match
from memory.rules.trial import Vocabulary, register_vocabulary
from memory.rules.turn_rules import Decision, TurnRules
from memory.steps import WorkingState
from memory.turns import (
    ConversationBusy,
    ConversationGone,
    IdTaken,
    NotNewest,
    abandon_turn,
    abandoned_turns,
    delete_conversation,
    is_current,
    restart_turn,
    save_progress,
    stop_turn,
    store_message,
    take_over,
)
from memory.working_memory import commit_step, load_state

__all__ = [
    "Citation",
    "ConversationBusy",
    "ConversationGone",
    "Decision",
    "Exchange",
    "History",
    "HistoryQuery",
    "IdTaken",
    "Item",
    "Match",
    "NotNewest",
    "Part",
    "Reply",
    "RuleAction",
    "Section",
    "Source",
    "TurnRules",
    "Vocabulary",
    "WorkingState",
    "abandon_turn",
    "abandoned_turns",
    "allocate",
    "commit_step",
    "conversation_items",
    "delete_conversation",
    "delete_fact",
    "dump_citation",
    "earlier_messages",
    "earlier_turns",
    "erase_memory",
    "exchange_of",
    "expire_conversations",
    "gist_of",
    "has_memory",
    "history_ceiling",
    "history_of",
    "is_current",
    "json_quote",
    "load_citation",
    "load_state",
    "may_know_answer",
    "pack_handoff",
    "pack_history",
    "prepare_topics",
    "previous_turn",
    "profile_facts",
    "recall",
    "recalled_items",
    "recent_turns",
    "register_vocabulary",
    "relevance",
    "render",
    "restart_turn",
    "rule_text",
    "save_progress",
    "search_memory",
    "section_tokens",
    "shorten",
    "statements_about",
    "steps",
    "stop_turn",
    "store_facts",
    "store_message",
    "take_over",
    "tokens_of",
]
