"""Part the thinking that a model writes into its text from the reply itself."""

import re
from dataclasses import dataclass

_NAMES = ("think", "thinking", "thought")
_TAG = re.compile(rf"<(/?)(?:{'|'.join(_NAMES)})>", re.IGNORECASE)
_TAGS = [f"<{slash}{name}>" for name in _NAMES for slash in ("", "/")]


@dataclass
class ThoughtSplitter:
    """Takes a reply in pieces, which may end inside a tag."""

    text: str = ""
    thoughts: str = ""
    has_opened: bool = False
    # A closing tag came first: the server's template had opened the block, in the prompt.
    lacks_opening: bool = False
    _is_thinking: bool = False
    _pending: str = ""

    def add(self, piece: str) -> None:
        whole = self._pending + piece
        start = whole.rfind("<")
        # A whole tag waits too, since the next character tells whether it is quoted as code.
        may_be_tag = start >= 0 and any(tag.startswith(whole[start:].lower()) for tag in _TAGS)
        ready, self._pending = (whole[:start], whole[start:]) if may_be_tag else (whole, "")
        self._split(ready)

    def finish(self) -> None:
        pending, self._pending = self._pending, ""
        self._split(pending)

    def _split(self, text: str) -> None:
        position = 0
        for tag in _TAG.finditer(text):
            self._keep(text[position : tag.start()])
            position = tag.end()
            if not self._is_thinking and self.text.endswith("`") and text.startswith("`", position):
                self._keep(tag[0])
            elif not tag[1]:
                self._is_thinking = self.has_opened = True
            elif self._is_thinking:
                self._is_thinking = False
            else:
                self.thoughts, self.text = self.thoughts + self.text, ""
                self.lacks_opening = not self.has_opened
        self._keep(text[position:])

    def _keep(self, text: str) -> None:
        if self._is_thinking:
            self.thoughts += text
        elif self.has_opened or self.lacks_opening:
            self.text = (self.text + text).lstrip()
        else:
            self.text += text
