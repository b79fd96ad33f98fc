"""Read XML within limits. No entity is expanded and nothing is fetched."""

from collections.abc import Collection, Iterable
from decimal import Decimal, InvalidOperation
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser
from django.utils.translation import gettext as _

from formats.base.decode import MAX_FILE_BYTES, read_text
from formats.base.errors import UnreadableFile
from text.clean import clean

MAX_XML_BYTES = 500 * 1024 * 1024
# Of what is kept in memory. Parts that a reader skips don't count.
MAX_ELEMENTS = 1_000_000
MAX_CHARACTERS = 50_000_000
MAX_DEPTH = 100

# Only these know their line, which would double the memory of the others.
_NUMBERED = ("item", "question")
_LINE = "@line"
_CHUNK = 1024 * 1024


def read_xml(path: Path, skip: Collection[str] = ()) -> Element:
    """Parse a file, dropping namespaces and the elements in `skip`. Raises `UnreadableFile`."""
    try:
        if (size := path.stat().st_size) <= MAX_FILE_BYTES:
            return parse_xml([read_text(path)], skip)
        if size > MAX_XML_BYTES:
            raise _too_large()
        with path.open(encoding="utf-8", errors="replace") as file:
            return parse_xml(map(clean, iter(lambda: file.read(_CHUNK), "")), skip)
    except OSError as error:
        raise UnreadableFile(error.strerror) from None


def parse_xml(chunks: Iterable[str], skip: Collection[str] = ()) -> Element:
    builder = _Builder(skip)
    try:
        for number, chunk in enumerate(chunks):
            builder.feed(chunk if number else _from_first_tag(chunk))
        root: Element = builder.parser.close()
    except DefusedXmlException:
        raise UnreadableFile(_("Its XML defines entities, which are not expanded.")) from None
    except ParseError as error:
        problem = _("Its XML is damaged or cut short (%(cause)s).")
        raise UnreadableFile(problem % {"cause": error}) from None
    return root


def text_of(element: Element | None, path: str = ".") -> str:
    """The text at `path`, or "" if it is missing. Unescaped HTML comes back as HTML."""
    if element is None or (found := element.find(path)) is None:
        return ""
    inner = (found.text or "") + "".join(tostring(child, "unicode") for child in found)
    # Moodle's way to write that there is no value.
    return "" if inner == "$@NULL@$" else clean(inner).strip()


def parse_decimal(text: str | None) -> Decimal | None:
    try:
        value = Decimal((text or "")[:60].strip())
    except InvalidOperation:
        return None
    if not value.is_finite() or (value and abs(value.adjusted()) > 30):
        return None
    return Decimal(f"{value.normalize():f}")


def integer_of(element: Element | None, path: str) -> int:
    """The integer at `path`, or 0 if it is missing or is no number."""
    return int(parse_decimal(text_of(element, path)) or 0)


def line_of(element: Element) -> int:
    return int(element.get(_LINE, 0))


def _from_first_tag(text: str) -> str:
    """Move leading blank lines below the XML declaration, since XML allows none above it."""
    rest = text.lstrip()
    declaration, end, body = rest.partition("?>") if rest.startswith("<?xml") else ("", "", rest)
    return declaration + end + "\n" * text.count("\n", 0, len(text) - len(rest)) + body


def _too_large() -> UnreadableFile:
    return UnreadableFile(_("Its XML is too large or too deeply nested."))


class _Builder:
    def __init__(self, skip: Collection[str]) -> None:
        self.skip, self.tree = skip, TreeBuilder()
        self.depth = self.skipped_at = self.elements = self.characters = self.unparsed = 0
        self.parser = DefusedXMLParser(target=self)

    def feed(self, chunk: str) -> None:
        # The parser holds a whole tag or comment in memory before it reports it.
        self.unparsed += len(chunk)
        if self.unparsed > MAX_CHARACTERS:
            raise _too_large()
        self.parser.feed(chunk)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH or self.elements > MAX_ELEMENTS:
            raise _too_large()
        if not self.skipped_at and self.depth > 1 and _local_name(tag) in self.skip:
            self.skipped_at = self.depth
        if not self.skipped_at:
            self.elements += 1
            self._count(sum(map(len, attributes.values())))
            attrs = {_local_name(name): clean(value) for name, value in attributes.items()}
            if _local_name(tag) in _NUMBERED:
                attrs[_LINE] = str(self.parser.parser.CurrentLineNumber)
            self.tree.start(_local_name(tag), attrs)

    def data(self, text: str) -> None:
        self.unparsed = 0
        if not self.skipped_at:
            self._count(len(text))
            self.tree.data(text)

    def end(self, tag: str) -> None:
        if not self.skipped_at:
            self.tree.end(_local_name(tag))
        elif self.skipped_at == self.depth:
            self.skipped_at = 0
        self.depth -= 1

    def close(self) -> Element:
        return self.tree.close()

    def _count(self, characters: int) -> None:
        self.characters += characters
        if self.characters > MAX_CHARACTERS:
            raise _too_large()


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]
