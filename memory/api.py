"""The public interface of `memory`, beside its models."""

from memory import steps
from memory.expiry import expire_conversations
from memory.facts.classifiers import prepare_topics
from memory.facts.erasure import delete_everything, delete_fact, has_memory
from memory.facts.recall import (
    earlier_messages,
    may_know_answer,
    profile,
    recall,
    search_memory,
    statements_about,
)
from memory.facts.store import store_facts
from memory.handoff import Section, composition, pack_handoff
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
    history_ceiling,
    pack_history,
    quoted,
    render,
    share_out,
    shorten,
    tokens_of,
)
from memory.replies import Citation, Reply, Source, dump_citation, load_citation
from memory.rule import Action as RuleAction
from memory.rules.defaults import text_of
from memory.rules.engine import Match
from memory.rules.trial import Vocabulary, register_vocabulary
from memory.rules.turn_rules import Decision, TurnRules
from memory.steps import State
from memory.turns import (
    ConversationBusy,
    ConversationGone,
    IdTaken,
    NotNewest,
    abandon,
    abandoned_turns,
    delete_conversation,
    is_current,
    restart,
    save_progress,
    stop,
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
    "State",
    "TurnRules",
    "Vocabulary",
    "abandon",
    "abandoned_turns",
    "commit_step",
    "composition",
    "conversation_items",
    "delete_conversation",
    "delete_everything",
    "delete_fact",
    "dump_citation",
    "earlier_messages",
    "earlier_turns",
    "exchange_of",
    "expire_conversations",
    "gist_of",
    "has_memory",
    "history_ceiling",
    "history_of",
    "is_current",
    "load_citation",
    "load_state",
    "may_know_answer",
    "pack_handoff",
    "pack_history",
    "prepare_topics",
    "previous_turn",
    "profile",
    "quoted",
    "recall",
    "recalled_items",
    "recent_turns",
    "register_vocabulary",
    "relevance",
    "render",
    "restart",
    "save_progress",
    "search_memory",
    "share_out",
    "shorten",
    "statements_about",
    "steps",
    "stop",
    "store_facts",
    "store_message",
    "take_over",
    "text_of",
    "tokens_of",
]
