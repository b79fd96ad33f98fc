"""Parse what the model wrote. It is in lines, so that one bad line loses nothing else."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from assistant.preparation.lines import Item, items_of
from budgets.api import validate_template
from content.cards import CardContent, find_proof
from content.limits import LONGEST_CARD_ANSWER, LONGEST_CARD_QUESTION, LONGEST_LIKELY_QUESTION
from text.clean import fold_text
from text.terms import split_words

MOST_QUESTIONS = 6
MOST_CARDS = 2
# By the line's label: the template's tool, and the placeholder that shows what it found.
TEMPLATES = {"S": ("search_modules", "evidence"), "M": ("mentoring_schedule", "tool_result")}


@dataclass(frozen=True)
class Output:
    """What was usable in a reply, and how many items were not."""

    questions: list[str] = field(default_factory=list)
    cards: list[CardContent] = field(default_factory=list)
    # Their texts, by tool.
    templates: dict[str, str] = field(default_factory=dict)
    dropped: int = 0

    @property
    def is_unusable(self) -> bool:
        return bool(self.dropped) and not (self.questions or self.cards or self.templates)


def parse_section(reply: str, sentences: Sequence[str]) -> Output:
    questions: dict[str, str] = {}
    drafts: list[dict[str, str]] = []
    dropped = 0
    for label, text in _with_cards(items_of(reply)):
        if label == "Q" and split_words(text) and len(text) <= LONGEST_LIKELY_QUESTION:
            questions.setdefault(fold_text(text), text)
        elif label == "C":
            drafts.append({label: text})
        elif label in ("A", "P") and drafts and label not in drafts[-1]:
            drafts[-1][label] = text
        else:
            dropped += 1
    cards = [card for draft in drafts if (card := _card(draft, sentences))][:MOST_CARDS]
    kept = list(questions.values())[:MOST_QUESTIONS]
    dropped += len(questions) - len(kept) + len(drafts) - len(cards)
    return Output(kept, cards, dropped=dropped)


def parse_templates(reply: str) -> Output:
    written = dict(items_of(reply))
    templates = {
        tool: body
        for label, (tool, placeholder) in TEMPLATES.items()
        if (body := _template(written.get(label, ""), placeholder))
    }
    return Output(templates=templates, dropped=len(TEMPLATES) - len(templates))


def _with_cards(items: Iterable[Item]) -> Iterator[Item]:
    """A question that is followed by its answer and proof is a card's."""
    items = list(items)
    for place, (label, text) in enumerate(items):
        following = {label for label, _text in items[place + 1 : place + 3]}
        yield "C" if label == "Q" and following == {"A", "P"} else label, text


def _card(draft: dict[str, str], sentences: Sequence[str]) -> CardContent | None:
    question, answer = draft["C"], draft.get("A", "")
    fits = 0 < len(question) <= LONGEST_CARD_QUESTION and 0 < len(answer) <= LONGEST_CARD_ANSWER
    proof = find_proof(draft.get("P", ""), sentences)
    return CardContent(question, answer, proof) if fits and proof else None


def _template(text: str, placeholder: str) -> str:
    parts = re.split(rf"\{{\{{ ?{placeholder} ?\}}\}}\.?", text)
    if len(parts) != 2:
        return ""
    try:
        return validate_template(f"\n\n{{{{ {placeholder} }}}}\n\n".join(map(str.strip, parts)))
    except ValidationError:
        return ""
