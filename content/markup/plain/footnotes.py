"""Give each footnote's mark its number and text, so the note is quoted with its sentence."""

from collections import defaultdict
from collections.abc import Sequence

from markdown_it.token import Token

from content.markup.plain.blocks import element_end, fits_a_line, flattened
from content.markup.plain.inline import shortened

# In characters: of one note in one sentence, and of all the copies of one note.
LONGEST_NOTE = 1000
MOST_COPIED = 50_000


def attach_footnotes(tokens: Sequence[Token]) -> None:
    """A note that can't be whole in its sentences, or has none, is quoted where it is defined."""
    marks: defaultdict[str, list[Token]] = defaultdict(list)
    cited, notes, depth = set(), [], 0
    for index, token in enumerate(tokens):
        if token.type.startswith("footnote_reference"):
            depth += token.nesting
        if token.type == "footnote_reference_open":
            inside = tokens[index : element_end(tokens, index)][1:]
            notes.append((token, flattened(inside), fits_a_line(inside)))
        for child in token.children or []:
            if child.type == "footnote_ref":
                marks[child.meta["label"]].append(child)
                cited |= set() if depth else {child.meta["label"]}
    for number, (definition, text, fits) in enumerate(notes, 1):
        label = definition.meta["label"]
        own = marks.pop(label, [])
        length = min(LONGEST_NOTE, MOST_COPIED // max(len(own), 1))
        is_whole = len(text) <= length
        note = text if is_whole else f"{shortened(text, length)}…"
        definition.meta["number"] = number
        definition.meta["is_attached"] = bool(own) and label in cited and fits and is_whole
        for mark in own:
            mark.meta |= {"number": number, "note": note}
