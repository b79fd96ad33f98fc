"""Cut a lesson at its headings and into citable pieces, marking each piece's place on the page."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from django.utils.text import slugify
from markdown_it.token import Token

from content.markup.kinds import PieceKind
from content.markup.parser import parse
from content.markup.plain.blocks import element_end, list_markers
from content.markup.plain.inline import as_markdown, as_text, one_line, typed_text
from content.markup.plain.sentences import split_inline
from content.markup.plain.tables import read_rows
from content.markup.syntax.strikes import is_struck
from content.markup.videos import Video, parse_video
from text.sentences import is_announcement, refers_back

# A heading is repeated for each passage under it.
LONGEST_HEADING = 250

# These tokens add nothing to what their content says.
_SILENT = {
    "inline", "hr", "paragraph_close", "heading_close", "list_item_close", "blockquote_open",
    "blockquote_close", "container_note_open", "container_note_close", "footnote_reference_close",
}  # fmt: skip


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
    # If it has formulas, how a reply writes it so that they are drawn.
    markdown: str = ""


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
        self._markers: list[Iterator[str]] = []
        self._marker = self._location = ""
        # The piece that names the table cell which is being read.
        self._cell_label: int | None = None
        self._visit_all(0, len(self.tokens))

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

    def _visit_all(self, index: int, end: int) -> None:
        while index < end:
            index = self._visit(index) + 1

    def _visit(self, index: int) -> int:
        """Apply the rule for a token's type, and give the index of the last token that it used."""
        token = self.tokens[index]
        match token.type:
            case "location":
                self._track_location([token])
            case "heading_open":
                self._heading(token, self.tokens[index + 1])
            case "paragraph_open":
                self._paragraph(self.tokens[index + 1])
            case "fence" | "code_block":
                language = (token.info.split() or [""])[0][:32]
                self._block(token, PieceKind.CODE, language)
            case "math_block":
                self._block(token, PieceKind.FORMULA, language="latex")
            case "bullet_list_open" | "ordered_list_open":
                parent = self._lists[-1][1] if self._lists else None
                introduction = self._lead_in_position()
                self._lists.append((parent if introduction is None else introduction, None))
                self._markers.append(list_markers(token))
            case "bullet_list_close" | "ordered_list_close":
                self._lists.pop()
                self._markers.pop()
                self._marker = ""
            case "list_item_open":
                self._lists[-1] = (self._lists[-1][0], None)
                self._marker = next(self._markers[-1])
            case "table_open":
                self._table(index)
                return element_end(self.tokens, index)
            case "footnote_reference_open":
                return element_end(self.tokens, index) if token.meta["is_attached"] else index
            case other if other not in _SILENT:
                raise LookupError(f"No rule says what a {other} token means as text.")
        return index

    def _track_location(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if token.type == "location":
                self._location = str(token.meta["location"])

    def _heading(self, token: Token, inline: Token) -> None:
        children = inline.children or []
        self._track_location(children)
        words = one_line(child for child in children if child.type != "footnote_ref")
        text = as_text(words).replace("`", "")
        anchor = self._unique_anchor(heading_anchor(typed_text(children)))
        token.attrSet("id", anchor)
        heading = Heading(int(token.tag[1]), text[:LONGEST_HEADING], anchor)
        above = [outer for outer in self.sections[-1].path if outer.level < heading.level]
        self.sections.append(Section(path=(*above, heading)))
        # A heading is never quoted, so its footnote opens the section.
        for mark in children:
            if (note := mark.meta.get("note")) and not is_struck(mark):
                mark.attrSet("id", self._add(PieceKind.PROSE, note, typed_text([mark])).anchor)

    def _paragraph(self, inline: Token) -> None:
        marked: list[Token] = []
        opens_paragraph = True
        for tokens in split_inline(inline.children or []):
            words, typed = one_line(tokens), " ".join(typed_text(tokens).split())
            if not any(map(str.isalnum, typed)):
                self._track_location(tokens)
                marked += tokens
                continue
            self._track_location(takewhile(lambda token: not typed_text([token]).strip(), tokens))
            if any(map(str.isalnum, words)):
                piece = self._sentence(words, typed, opens_paragraph)
                if (
                    "is_title" in inline.meta
                    or is_announcement(piece.text)
                    or _is_mostly_links(tokens)
                ):
                    self.sections[-1].pieces[-1] = replace(piece, is_signpost=True)
                anchor, opens_paragraph = piece.anchor, False
            else:
                # It is struck, and a citation from before that still leads here.
                anchor = self._piece_anchor(typed)
            self._track_location(tokens)
            opening = Token("span_open", "span", 1, attrs={"id": anchor})
            marked += [opening, *tokens, Token("span_close", "span", -1)]
        inline.children = marked

    def _sentence(self, words: str, typed: str, opens_paragraph: bool) -> Piece:
        if self._marker:
            list_lead_in = self._lists[-1][0]
            piece = self._add(PieceKind.ITEM, words, typed, self._marker, list_lead_in)
            self._lists[-1], self._marker = (list_lead_in, piece.position), ""
            return piece
        lead_in = self._lists[-1][1] if self._lists else None
        if refers_back(words) and (previous := self._previous()):
            lead_in = previous.position
        return self._add(PieceKind.PROSE, words, typed, "", lead_in, opens_paragraph)

    def _block(self, token: Token, kind: PieceKind, language: str) -> None:
        if (typed := token.content.strip("\n").rstrip()) and not is_struck(token):
            previous = self._previous()
            is_prose = previous and previous.kind in (PieceKind.PROSE, PieceKind.ITEM)
            lead_in = previous.position if previous and is_prose else self._cell_label
            words = one_line([token]) if kind is PieceKind.FORMULA else typed
            token.attrSet("id", self._add(kind, words, typed, language, lead_in).anchor)

    def _table(self, index: int) -> None:
        lead_in = introduction = self._lead_in_position()
        for row in read_rows(self.tokens, index):
            for cell in row.cells:
                inside = () if cell.has_blocks else self.tokens[cell.start : cell.end]
                self._track_location(child for token in inside for child in token.children or [])
            if row.text:
                above = introduction if row.is_group else lead_in
                piece = self._add(PieceKind.ROW, row.text, row.typed or row.text, "-", above)
                self.tokens[row.start].attrSet("id", piece.anchor)
                lead_in = piece.position if row.is_group else lead_in
            for cell, label in row.labels.items():
                self._cell(cell.start, cell.end, label, lead_in)

    def _cell(self, start: int, end: int, label: str, lead_in: int | None) -> None:
        """Quote a cell's code as code, led in by the names of its row and column."""
        outer = self._cell_label
        if label:
            piece = self._add(PieceKind.PROSE, f"{label}:", label, "", lead_in)
            self.tokens[start].attrSet("id", piece.anchor)
            self._cell_label = piece.position
        self._visit_all(start + 1, end)
        self._cell_label = outer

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
        words: str,
        typed: str,
        marker: str = "",
        lead_in: int | None = None,
        opens_paragraph: bool = True,
    ) -> Piece:
        is_code = kind is PieceKind.CODE
        piece = Piece(
            self._count,
            kind,
            words if is_code else as_text(words),
            self._piece_anchor(typed),
            marker,
            lead_in,
            opens_paragraph,
            len(self._lists),
            location=self._location,
            markdown="" if is_code else as_markdown(words),
        )
        self.sections[-1].pieces.append(piece)
        self._count += 1
        return piece

    def _piece_anchor(self, typed: str) -> str:
        """An anchor comes from the text, so a link to a sentence survives edits around it."""
        return self._unique_anchor(f"s-{hashlib.sha256(typed.encode()).hexdigest()[:8]}")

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
        linked += len(typed_text([token])) * (depth > 0)
    return linked > 0.8 * len(typed_text(tokens))
