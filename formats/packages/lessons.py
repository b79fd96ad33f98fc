"""Turn one page of a package into a Markdown lesson, with its links and files."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from urllib.parse import quote, unquote

from bs4 import Tag
from django.utils.translation import gettext as _

from content.markup.escape import escape_inline
from formats.base.errors import LeftOutNote, UnreadableFile
from formats.documents import html
from formats.documents.converted import PictureStore
from formats.documents.kinds import is_document
from formats.documents.omissions import omission_notes
from formats.documents.steps import join_steps
from formats.packages.assets import AssetWriter
from formats.packages.pages import PICTURES
from formats.packages.plan import Asset, Html, Page

MAX_ATTACHMENTS = 200

_ADDRESS = re.compile(r"[a-zA-Z][\w+.-]*:|//|#")
_MEDIA_TAGS = ("img", "iframe", "video", "audio", "embed", "object", "source")


@dataclass
class LessonWriter:
    page: Page
    assets: AssetWriter
    # The key of the lesson that a key or a file leads to, or nothing.
    lesson_for: Callable[[Asset | str], str]
    # Whether a file is kept from some of those who may read this page.
    is_locked: Callable[[Asset], bool]
    attachments: list[str] = field(default_factory=list)
    original: str = ""
    # Of a document that states one.
    title: str = ""
    # The further lessons of a document that is too long for one.
    later_parts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _note_numbers: Iterator[int] = field(default_factory=lambda: count(1))
    _lost: dict[str, None] = field(default_factory=dict)
    _dead: dict[str, None] = field(default_factory=dict)

    def text(self) -> str:
        """The page as Markdown. Raises `UnreadableFile`."""
        blocks = [self._convert(part) for part in self.page.parts if part.text]
        blocks += [self._main_file(self.page.file)] if self.page.file else []
        blocks.append("\n".join(filter(None, map(self._list_item, self.page.attachments))))
        self._note(
            _("Files that are missing from the package, or were locked: %(names)s"), self._lost
        )
        self._note(_("Links that lead to no lesson are plain text now: %(names)s"), self._dead)
        return "\n\n".join(dict.fromkeys(filter(None, blocks)))

    def _note(self, message: str, names: dict[str, None]) -> None:
        if names:
            quoted = ", ".join(f"“{name[:60]}”" for name in list(names)[:10])
            self.notes.append(LeftOutNote(message % {"names": quoted + " …" * (len(names) > 10)}))

    def _convert(self, part: Html) -> str:
        soup = html.parse(part.text, self._note_numbers)
        for tag in soup(["a", *_MEDIA_TAGS]):
            self._rewrite_address(tag, part)
        html.find_formulas(soup)
        pictures = PictureStore(self.assets.root)
        text = join_steps(html.write(soup, pictures.keep))
        self.notes += map(LeftOutNote, omission_notes(html.source_texts(part.text), "", [text]))
        if pictures.lost:
            note = _(
                "Pictures, charts or videos in a form that can’t be shown are left out: %(count)d."
            )
            self.notes.append(LeftOutNote(note % {"count": pictures.lost}))
        return text

    def _rewrite_address(self, tag: Tag, part: Html) -> None:
        attribute = {"a": "href", "object": "data"}.get(tag.name, "src")
        address = str(tag.get(attribute, "")).strip()
        if not address:
            return
        target = part.resolve(address)
        if target is None and _ADDRESS.match(address):
            return
        name = posixpath.basename(unquote(address.partition("?")[0]))
        if tag.name != "img":
            tag[attribute] = self._link(target or "")
        else:
            tag[attribute] = quote(self._put(target)) if isinstance(target, Asset) else ""
        if tag.name not in ("a", "img") and tag[attribute]:
            player = tag.parent if tag.name == "source" and tag.parent else tag
            player["title"] = player.get("title") or name
        if tag[attribute] or isinstance(target, Asset):
            return
        if tag.name == "a" and not re.search("PLUGINFILE|FILEBASE", address):
            self._dead[" ".join(tag.get_text().split()) or name] = None
        else:
            self._lost[name] = None

    def _link(self, target: Asset | str) -> str:
        if key := self.lesson_for(target):
            return f"{key}.md"
        return quote(self._attach(target)) if isinstance(target, Asset) else ""

    def _put(self, file: Asset) -> str:
        if file.path is None or self.is_locked(file):
            self._lost[file.file_name] = None
            return ""
        return self.assets.put(file, file.path)

    def _attach(self, file: Asset) -> str:
        if len(self.attachments) >= MAX_ATTACHMENTS:
            note = LeftOutNote(
                _("Only its first %(count)d files are attached.") % {"count": MAX_ATTACHMENTS}
            )
            self.notes += [note] * (note not in self.notes)
            return ""
        if (name := self._put(file)) and name not in self.attachments:
            self.attachments.append(name)
        return name

    def _list_item(self, file: Asset) -> str:
        link = self._link(file)
        return link and f"- [{escape_inline(file.file_name)}]({link})"

    def _main_file(self, file: Asset) -> str:
        if file.suffix in PICTURES and (name := self._put(file)):
            return f"![{escape_inline(str(self.page.title))}]({quote(name)})"
        if not (name := self._attach(file)):
            return ""
        cause: object = _("Its kind of file can’t be read as a lesson.")
        if is_document(self.assets.root / name):
            try:
                result = self.assets.read(name)
            except UnreadableFile as error:
                cause = error
            else:
                self.original, self.title = name, result.title
                self.notes += result.notes
                first, *self.later_parts = result.bodies
                return first
        self.notes.append(_("It is offered only as a download. %(cause)s") % {"cause": cause})
        return f"[{escape_inline(file.file_name)}]({quote(name)})"
