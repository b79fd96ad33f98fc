"""Cut a GIFT file into one block a question.

Moodle cuts at blank lines, and only there. Files that follow that rule are cut the same way
here. A blank line too few or too many is forgiven where only one reading makes sense.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from formats.quizzes.gift.text import mask, one_line, unescape

_TITLE = re.compile(r"::(.*?)::", re.DOTALL)
_CATEGORY = re.compile(r"\$CATEGORY ?:", re.IGNORECASE)
_COMMENT_AFTER_ANSWERS = re.compile(r"(?<=\})\s+//[^{}]*$")
_SENTENCE_ENDS = (".", "?", "!", "…")


@dataclass(frozen=True)
class Comment:
    line: int
    text: str


@dataclass
class GiftBlock:
    line: int
    # With their escapes masked.
    lines: list[str] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    last_brace: str = ""
    # What precedes the answers ends with this.
    last_words: str = ""

    def add(self, line: str) -> None:
        body = line.strip() if self.lines else split_title(line.strip())[1]
        if not self.last_brace:
            self.last_words = body.partition("{")[0].strip() or self.last_words
        if (last := max(body.rfind("{"), body.rfind("}"))) >= 0:
            self.last_brace = body[last]
        self.lines.append(line)

    def continues_with(self, line: str, after_gap: bool, answers_follow: bool) -> bool:
        if _TITLE.match(line):
            return False
        if self.last_brace == "{":
            return not (after_gap and "{" in line)
        if not self.last_brace:
            only_answers = line.startswith("{") and not line.partition("}")[2]
            return not after_gap or only_answers or not self.last_words
        return not after_gap and not (answers_follow and self._ends_before(line))

    def _ends_before(self, line: str) -> bool:
        """Whether the question ends before this line, rather than run on to a second gap."""
        last = self.lines[-1].rstrip()
        if line.startswith("{") or not last.endswith(("}", *_SENTENCE_ENDS)):
            return False
        is_whole = not last.endswith("}") or self.last_words.endswith(_SENTENCE_ENDS)
        return is_whole or not line[0].islower()


def split_title(source: str) -> tuple[str, str]:
    if title := _TITLE.match(source):
        return one_line(title[1]), source[title.end() :].strip()
    return "", source.removeprefix("::")


def categories(text: str) -> set[str]:
    lines = (line.strip() for line in text.split("\n"))
    return {line[found.end() :].strip() for line in lines if (found := _CATEGORY.match(line))}


def split_blocks(text: str) -> Iterator[GiftBlock]:
    """Split text into blocks. A comment belongs to the question it touches, or else the next."""
    lines = mask(text.replace("\xa0", " ").replace("\u200b", "")).split("\n")
    block, comments, after_gap = None, [], True
    for number, (line, answers_follow) in enumerate(zip(lines, _look_ahead(lines), strict=True), 1):
        words = line.strip()
        if words.startswith("//"):
            comments.append(Comment(number, unescape(words.lstrip("/"))))
        elif not words or _CATEGORY.match(words):
            if block and not after_gap:
                block.comments += comments
                comments = []
            after_gap = True
        else:
            if not (block and block.continues_with(words, after_gap, answers_follow)):
                yield from filter(None, [block])
                block = GiftBlock(number)
            if remark := "}" in line and _COMMENT_AFTER_ANSWERS.search(line):
                comments.append(Comment(number, unescape(remark[0].strip().lstrip("/"))))
                line = line[: remark.start()]
            block.add(line)
            block.comments += comments
            comments, after_gap = [], False
    if block:
        block.comments += comments
        yield block


def _look_ahead(lines: list[str]) -> list[bool]:
    """For each line, whether answers open there or later, before a blank line or a title."""
    found, follows = [], False
    for line in map(str.strip, reversed(lines)):
        if not line or _TITLE.match(line):
            follows = False
        elif not line.startswith("//"):
            follows = follows or "{" in line
        found.append(follows)
    return found[::-1]
