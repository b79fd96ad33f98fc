"""Cut a lesson at its headings and into citable pieces, marking each piece's place on the page."""

import hashlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, pairwise, repeat, takewhile

from django.utils.text import slugify
from markdown_it.token import Token

from content.markup.kinds import PieceKind
from content.markup.parser import parse, plain_text, token_text
from content.markup.videos import Video, parse_video
from text.sentences import is_announcement, refers_back, sentence_starts

# A heading is repeated for each passage under it, and a column's for each row.
LONGEST_HEADING = 250


@dataclass(frozen=True)
class Piece:
    position: int
    kind: PieceKind
    text: str
    anchor: str
    marker: str = ""
    # The position of the piece without which this one makes no sense.
    lead_in: int | None = None
    opens_paragraph: bool = True
    # How many lists it is inside.
    depth: int = 0
    # It only says where or when something is taught.
    is_signpost: bool = False
    # The page, slide or second at which it starts, as `Location` writes it.
    location: str = ""


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    anchor: str


@dataclass(frozen=True)
class Section:
    path: tuple[Heading, ...]
    pieces: list[Piece] = field(default_factory=list)

    def headings_from(self, title: str) -> list[str]:
        """The lesson's title and the headings down to this section, without repeats."""
        return list(dict.fromkeys([title, *(heading.text for heading in self.path)]))


class Document:
    """A parsed lesson. Its tokens carry the anchors of its pieces, so page and index agree."""

    def __init__(self, body: str) -> None:
        self.tokens = parse(body)
        self.sections = [Section(path=())]
        self._count = 0
        self._anchors: Counter[str] = Counter()
        # For each open list: its lead-in, and the first piece of its current item.
        self._lists: list[tuple[int | None, int | None]] = []
        # The markers of its items. The page counts on from the first number, whatever is typed.
        self._markers: list[Iterator[str]] = []
        self._marker = self._location = ""
        self._header: list[str] = []
        self._table_lead_in: int | None = None
        for index in range(len(self.tokens)):
            self._visit(index)

    @property
    def headings(self) -> list[Heading]:
        return [section.path[-1] for section in self.sections[1:]]

    @property
    def image_sources(self) -> list[str]:
        return [src for src in self._addresses("image", "src") if not parse_video(src)]

    @property
    def videos(self) -> list[Video]:
        return list(filter(None, map(parse_video, self._addresses("image", "src"))))

    @property
    def links(self) -> list[str]:
        return self._addresses("link_open", "href")

    def _addresses(self, kind: str, attribute: str) -> list[str]:
        children = (child for token in self.tokens for child in token.children or [])
        found = (str(child.attrs[attribute]) for child in children if child.type == kind)
        return list(dict.fromkeys(found))

    def _visit(self, index: int) -> None:
        token = self.tokens[index]
        match token.type:
            case "location":
                self._track_location([token])
            case "heading_open":
                self._heading(token, self.tokens[index + 1])
            case "paragraph_open":
                self._paragraph(self.tokens[index + 1])
            case "fence" | "code_block":
                self._block(token, PieceKind.CODE, language=(token.info.split() or [""])[0][:32])
            case "math_block":
                self._block(token, PieceKind.FORMULA, language="latex")
            case "bullet_list_open" | "ordered_list_open":
                parent = self._lists[-1][1] if self._lists else None
                introduction = self._lead_in_position()
                self._lists.append((parent if introduction is None else introduction, None))
                numbers = map("{}.".format, count(int(token.attrs.get("start", 1))))
                self._markers.append(numbers if token.tag == "ol" else repeat("-"))
            case "bullet_list_close" | "ordered_list_close":
                self._lists.pop()
                self._markers.pop()
                self._marker = ""
            case "list_item_open":
                self._lists[-1] = (self._lists[-1][0], None)
                self._marker = next(self._markers[-1])
            case "table_open":
                self._header, self._table_lead_in = [], self._lead_in_position()
            case "tr_open":
                self._row(index)

    def _track_location(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if token.type == "location":
                self._location = str(token.meta["location"])

    def _heading(self, token: Token, inline: Token) -> None:
        self._track_location(inline.children or [])
        text = " ".join(plain_text(inline.children or []).replace("`", "").split())
        anchor = self._unique_anchor(heading_anchor(text))
        token.attrSet("id", anchor)
        heading = Heading(int(token.tag[1]), text[:LONGEST_HEADING], anchor)
        above = [outer for outer in self.sections[-1].path if outer.level < heading.level]
        self.sections.append(Section(path=(*above, heading)))

    def _paragraph(self, inline: Token) -> None:
        marked: list[Token] = []
        opens_paragraph = True
        for tokens in _split_inline(inline.children or []):
            text = " ".join(plain_text(tokens).split())
            if not any(character.isalnum() for character in text):
                self._track_location(tokens)
                marked += tokens
                continue
            self._track_location(takewhile(lambda token: not token_text(token).strip(), tokens))
            anchor = self._sentence(text, opens_paragraph).anchor
            self._track_location(tokens)
            if is_announcement(text) or _is_mostly_links(tokens):
                pieces = self.sections[-1].pieces
                pieces[-1] = replace(pieces[-1], is_signpost=True)
            opening = Token("span_open", "span", 1, attrs={"id": anchor})
            marked += [opening, *tokens, Token("span_close", "span", -1)]
            opens_paragraph = False
        inline.children = marked

    def _sentence(self, text: str, opens_paragraph: bool) -> Piece:
        if self._marker:
            list_lead_in = self._lists[-1][0]
            piece = self._add(PieceKind.ITEM, text, self._marker, list_lead_in)
            self._lists[-1], self._marker = (list_lead_in, piece.position), ""
            return piece
        lead_in = self._lists[-1][1] if self._lists else None
        if refers_back(text) and (previous := self._previous()):
            lead_in = previous.position
        return self._add(PieceKind.PROSE, text, "", lead_in, opens_paragraph)

    def _block(self, token: Token, kind: PieceKind, language: str) -> None:
        if text := token.content.strip("\n").rstrip():
            previous = self._previous()
            is_prose = previous and previous.kind in (PieceKind.PROSE, PieceKind.ITEM)
            lead_in = previous.position if previous and is_prose else None
            token.attrSet("id", self._add(kind, text, language, lead_in).anchor)

    def _row(self, index: int) -> None:
        cells = []
        end = index
        while self.tokens[end].type != "tr_close":
            if self.tokens[end].type == "inline":
                self._track_location(self.tokens[end].children or [])
                cells.append(" ".join(plain_text(self.tokens[end].children or []).split()))
            end += 1
        if not self._header:
            self._header = [cell[:LONGEST_HEADING] for cell in cells]
            return
        pairs = zip(self._header, cells, strict=False)
        text = "; ".join(f"{name}: {cell}" if name else cell for name, cell in pairs if cell)
        if text:
            row = self._add(PieceKind.ROW, text, "-", self._table_lead_in)
            self.tokens[index].attrSet("id", row.anchor)

    def _lead_in_position(self) -> int | None:
        """The sentence just before a list or table, which says what it is a list of."""
        previous = self._previous()
        return previous.position if previous and previous.kind is PieceKind.PROSE else None

    def _previous(self) -> Piece | None:
        pieces = self.sections[-1].pieces
        return pieces[-1] if pieces else None

    def _add(
        self,
        kind: PieceKind,
        text: str,
        marker: str,
        lead_in: int | None,
        opens_paragraph: bool = True,
    ) -> Piece:
        # The anchor comes from the text, so a link to a sentence survives edits around it.
        anchor = self._unique_anchor(f"s-{hashlib.sha256(text.encode()).hexdigest()[:8]}")
        piece = Piece(
            self._count,
            kind,
            text,
            anchor,
            marker,
            lead_in,
            opens_paragraph,
            len(self._lists),
            location=self._location,
        )
        self.sections[-1].pieces.append(piece)
        self._count += 1
        return piece

    def _unique_anchor(self, anchor: str) -> str:
        self._anchors[anchor] += 1
        seen = self._anchors[anchor]
        return anchor if seen == 1 else f"{anchor}--{seen}"


def heading_anchor(text: str) -> str:
    """The anchor for a heading's text, or for the GitHub-style fragment that a link gives."""
    return f"h-{slugify(text)[:60]}"


def _is_mostly_links(tokens: list[Token]) -> bool:
    linked = depth = 0
    for token in tokens:
        depth += token.nesting * (token.tag == "a")
        linked += len(token_text(token)) * (depth > 0)
    return linked > 0.8 * len(plain_text(tokens))


def _split_inline(children: list[Token]) -> list[list[Token]]:
    """Split tokens into sentences. Formatting that spans a stop is closed and opened again."""
    starts = sentence_starts(plain_text(children))
    runs: list[list[Token]] = [[]]
    open_tokens: list[Token] = []
    offset = upcoming = 0
    for token in _cut_text(children, starts):
        length = len(token_text(token))
        if upcoming < len(starts) and offset >= starts[upcoming] and token.nesting >= 0:
            runs[-1] += [Token("tag_close", tag.tag, -1) for tag in reversed(open_tokens)]
            runs.append(list(open_tokens))
            while upcoming < len(starts) and starts[upcoming] <= offset:
                upcoming += 1
        if token.nesting > 0:
            open_tokens.append(token)
        elif token.nesting < 0 and open_tokens:
            open_tokens.pop()
        runs[-1].append(token)
        offset += length
    return runs


def _cut_text(children: list[Token], starts: list[int]) -> list[Token]:
    cut: list[Token] = []
    offset = 0
    for token in children:
        end = offset + len(token_text(token))
        if token.type == "text":
            inside = starts[bisect_right(starts, offset) : bisect_left(starts, end)]
            edges = [0, *(start - offset for start in inside), end - offset]
            cut += [token.copy(content=token.content[a:b]) for a, b in pairwise(edges)]
        else:
            cut.append(token)
        offset = end
    return cut
