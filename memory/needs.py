"""Choose and order the parts of the history that a question needs. It makes no query."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from memory.history import Exchange, History
from memory.packer import GAP, Item, Part, shorten
from text.sentences import sentence_starts, split_sentences
from text.terms import terms
from text.tokens import estimate_tokens

# In tokens.
LONGEST_FACT = 70
LONGEST_MESSAGE = 150
LONGEST_SENTENCE = 70

MOST_RECALLED = 5
MOST_SENTENCES = 3
REPLIES_SEARCHED = 6

_CODE_OR_STEP = re.compile(r"(^[ >]*```(?s:.*?)^[ >]*```+$\n?|^[ >]*\d+[.)] .*\n?)", re.MULTILINE)


@dataclass(frozen=True)
class HistoryQuery:
    question: str
    # The numbers of the turns that it gets in any case, and the tokens for each one's reply.
    follows: Mapping[int, int] = field(default_factory=dict)
    # What the prompt holds anyway.
    evidence: str = ""


def recalled_items(facts: Sequence[str]) -> list[Item]:
    """Make required items of facts: a new conversation has no transcript to set a ceiling."""
    kept = facts[:MOST_RECALLED]
    return [Item(Part.FACT, shorten(fact, LONGEST_FACT), is_required=True) for fact in kept]


def conversation_items(past: History, query: HistoryQuery) -> list[Item]:
    """The exchange that is followed up, the summary, recent messages, then bits of replies."""
    followed = [old for old in past.exchanges if old.number in query.follows]
    others = [old for old in past.exchanges if old.number not in query.follows]
    items = [item for old in followed for item in _required_items(old, query.follows[old.number])]
    items.append(Item(Part.SUMMARY, past.summary))
    items += [
        Item(Part.STUDENT, shorten(old.message, LONGEST_MESSAGE), old.number)
        for old in others
        if old.number > past.summarised_through
    ]
    trusted = [old for old in others if old.is_answered and old.number > past.doubted_through]
    in_prompt = " ".join([query.evidence, *(item.text for item in items if item.is_required)])
    items += _relevant_sentences(trusted[:REPLIES_SEARCHED], query.question, in_prompt)
    return [item for item in items if item.text]


def abridge(reply: str, tokens: int) -> str:
    """Cut a reply to its opening, code and numbered steps. Those may take three times `tokens`."""
    parts = _CODE_OR_STEP.split(reply)
    left = max(tokens - estimate_tokens("".join(parts[1::2])), tokens // 2)
    for place in range(0, len(parts), 2):
        prose = parts[place]
        if (size := estimate_tokens(prose)) > left and prose.strip():
            parts[place] = f"{_opening(prose, left)}{GAP.rstrip()}\n"
        left -= size
    return shorten("".join(parts).strip(), 3 * tokens)


def _opening(prose: str, tokens: int) -> str:
    ends = [0, *sentence_starts(prose)]
    cut = max(end for end in ends if estimate_tokens(prose[:end]) <= max(tokens, 0))
    return prose[:cut].rstrip()


def _required_items(exchange: Exchange, tokens: int) -> list[Item]:
    message = shorten(exchange.message, max(LONGEST_MESSAGE, 3 * tokens))
    texts = {Part.STUDENT: message, Part.PANDU: abridge(exchange.reply, tokens)}
    return [Item(part, text, exchange.number, is_required=True) for part, text in texts.items()]


def relevance(question: str, text: str) -> float:
    """The share of the question's terms that the text has."""
    wanted = set(terms(question))
    return len(wanted.intersection(terms(text))) / len(wanted) if wanted else 0.0


def _relevant_sentences(exchanges: Sequence[Exchange], question: str, sent: str) -> Iterator[Item]:
    """Yield the sentences of old replies that bear on the question and aren't in the prompt."""
    found = []
    for exchange in exchanges:
        for place, sentence in enumerate(split_sentences(exchange.reply)):
            if (score := relevance(question, sentence)) > 0.5:
                found.append((score, exchange.number, -place, sentence))
    known = set(terms(sent)) if found else set()
    chosen: dict[int, list[tuple[int, str]]] = {}
    for _score, number, place, sentence in sorted(found, reverse=True):
        if sum(map(len, chosen.values())) < MOST_SENTENCES and not known >= set(terms(sentence)):
            known.update(terms(sentence))
            chosen.setdefault(number, []).append((-place, shorten(sentence, LONGEST_SENTENCE)))
    for number, sentences in chosen.items():
        yield Item(Part.PANDU, GAP.join(text for _place, text in sorted(sentences)), number)
