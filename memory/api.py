"""The public interface of `memory`, beside its models."""

from memory import steps
from memory.expiry import expire_conversations
from memory.facts.classifiers import prepare_topics
from memory.facts.erasure import delete_fact, erase_memory, has_memory, switch_memory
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
    running_turns,
    save_progress,
    stop_turn,
    store_message,
    take_over,
)
from memory.working_memory import commit_step, load_state
