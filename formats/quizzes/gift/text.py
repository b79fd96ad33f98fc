"""GIFT's escapes, and its four text formats, all of which become Markdown."""

import html
import re
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from content import mathml
from content.markup.parser import parse
from content.markup.paste import convert_paste, pictures_as_mathml
from content.markup.plain.inline import as_text, wording
from formats.quizzes.pictures import TextPictures
from formats.quizzes.quiz_file import BrokenQuestion
from text.clean import clean

# Control characters stand in for escaped ones. `clean` has removed any that the file held.
_MASKS = dict(zip(":#={}~n\\", "\x01\x02\x03\x04\x05\x06\x07\x08", strict=True))
_UNMASKED = str.maketrans("".join(_MASKS.values()), ":#={}~\n\\")
# GIFT can't say “->” inside a matching item, or a space at a text's end. “\u{3E}” is our own
# escape for those, and no valid GIFT has it, because a brace in text needs a backslash.
_ESCAPE = re.compile(r"\\(?:([:#={}~n\\])|u\{([0-9A-F]{1,4})\})")
_CODE = re.compile("\x0e([0-9A-F]{1,4})\x0f")

_PREFIX = re.compile(r"\[(moodle|html|plain|markdown)\]", re.IGNORECASE)
_FORMATTING = (
    "a|b|blockquote|br|code|del|div|em|font|h[1-6]|hr|i|ins|li|ol|p|pre|s|span|strike|strong"
    "|su[bp]|u|ul|table|thead|tbody|t[dhr]|audio|iframe|img|source|video|"
) + "|".join(sorted(mathml.TAGS))
_USES_HTML = re.compile(
    rf"</(?:{_FORMATTING})>|\S\s?<br ?/?>\s*\w|<(?:img|audio|video|iframe) [^<>]*src=", re.I
)
_OTHER_TAG = re.compile(rf"<(?!/?(?:{_FORMATTING})[\s/>])", re.IGNORECASE)
_BLOCK_TAG = re.compile(r"<(?:div|ol|p|pre|table|ul)[ >]", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")
_MEDIA = re.compile(r"<(?:audio|embed|iframe|object|svg|video)\s|@@PLUGINFILE@@", re.I)
# What a plain line can't do without.
_RAISED = re.compile(r"</(?:su[bp]|(?:\w+:)?math)>", re.IGNORECASE)
_LONE_TAG = re.compile(rf"(?<=\w )<({_FORMATTING})(?: ?/)?>(?= \w|[?,])", re.IGNORECASE)
# The three ways to write TeX that Moodle shows as a formula.
_TEX = r"((?:(?!\\[][()]).){1,500})"
_FORMULA = re.compile(rf"\$\$([^$]{{1,500}})\$\$|\\\({_TEX}\\\)|\\\[{_TEX}\\\]")
_FORMULA_PLACE = "\ufdd0"
# Most texts are only words, and skip the slow converters.
_WORDS = r"[^\W_](?:[^\W_]|[ ,?!'%-]|\.(?=\d)|(?<=\D)\.)*+"


def mask(source: str) -> str:
    """Hide escaped characters, so that each one that is left is syntax."""
    return _ESCAPE.sub(lambda hit: _MASKS[hit[1]] if hit[1] else f"\x0e{hit[2]}\x0f", source)


def mask_of(character: str) -> str:
    return _MASKS[character]


def unmask(source: str) -> str:
    return decode_codes(unescape(source))


def one_line(source: str) -> str:
    return decode_codes(" ".join(unescape(source).split()))


def unescape(source: str) -> str:
    """Restore masked characters. Those given by their code stay hidden, to survive trimming."""
    return source.translate(_UNMASKED).strip()


def decode_codes(text: str) -> str:
    return clean(_CODE.sub(lambda found: chr(int(found[1], 16)), text))


class Format(StrEnum):
    MOODLE = "moodle"
    HTML = "html"
    PLAIN = "plain"
    MARKDOWN = "markdown"


def split_format(source: str, default: Format) -> tuple[Format, str]:
    source = source.strip()
    if prefix := _PREFIX.match(source):
        return Format(prefix[1].lower()), source[prefix.end() :]
    return default, source


@dataclass
class TextReader:
    """Reads the texts of one question, which have its format unless they name their own."""

    default: Format = Format.MOODLE
    pictures: TextPictures = field(default_factory=TextPictures)
    # What its author should know.
    warnings: list[str] = field(default_factory=list)
    has_other_media: bool = False

    @property
    def lost_media(self) -> bool:
        return self.has_other_media or self.pictures.is_any_lost

    def option(self, text: str) -> str:
        """Flatten a match with raised text or MathML, since a drop-down list draws neither."""
        if not _RAISED.search(text):
            return text
        tokens = parse(_from_html(text))
        return " ".join(as_text(wording(e.children)) for e in tokens if e.children).replace("`", "")

    def literal(self, source: str) -> str:
        """Read a text as one plain line, for what a student types or picks from a list."""
        return one_line(split_format(source, self.default)[1])

    def markdown(self, source: str) -> str:
        kind, source = split_format(source, self.default)
        return self.convert(kind, unmask(source))

    def convert(self, kind: Format, text: str) -> str:
        """Convert a text that has no GIFT escapes to Markdown."""
        if kind == Format.MARKDOWN:
            return self.pictures.in_markdown(text)
        if kind == Format.PLAIN:
            return _from_plain(text, keep_indents=True)
        if kind == Format.MOODLE:
            # Moodle would swallow the “<title>” of a question about HTML. Here it stays.
            if not _USES_HTML.search(text := mathml.without_prefixes(text)):
                return _from_plain(_ENTITY.sub(lambda found: html.unescape(found[0]), text))
            text = _OTHER_TAG.sub("&lt;", text)
            text = text if _BLOCK_TAG.search(text) else text.replace("\n", "<br>")
        text = self.pictures.in_html(pictures_as_mathml(text))
        self.has_other_media |= bool(_MEDIA.search(text))
        self._warn_of_lone_tags(text)
        return _from_html(text)

    def _warn_of_lone_tags(self, source: str) -> None:
        """Warn of a tag that stands like a word, as in “Apa guna tag <br> di HTML?”."""
        for found in islice(_LONE_TAG.finditer(source), 5):
            if f"</{found[1]}" not in source:
                warning = _("“%(tag)s” was read as HTML. To show it, write “%(written)s”.")
                self.warnings.append(warning % {"tag": found[0], "written": html.escape(found[0])})


def _from_plain(text: str, keep_indents: bool = False) -> str:
    lines = []
    for line in text.expandtabs(4).split("\n"):
        indent = (len(line) - len(line.lstrip())) * keep_indents
        words = " ".join(line.split())
        markdown = words if _reads_as_typed(words) else _from_html(html.escape(words))
        lines.append(markdown and "&nbsp;" * indent + markdown)
    return re.sub(r"(?<=.)\n(?=.)", "  \n", "\n".join(lines)).strip()


def _reads_as_typed(line: str) -> bool:
    """Whether Markdown shows a line as typed, so that it needs no distracting backslashes."""
    if not line or re.fullmatch(_WORDS, line):
        return True
    # A mark that does nothing on this line could pair with one on the next.
    if re.search(r"^[-=|:]|[*`\\<\[]|~~|\$[^\d\s]|(?<!\w)_{1,4}(?!_)", line):
        return False
    tokens = parse(line)
    if [token.type for token in tokens] != ["paragraph_open", "inline", "paragraph_close"]:
        return False
    pieces = tokens[1].children or []
    return "".join(token.content for token in pieces if token.type == "text") == line


def _from_html(source: str) -> str:
    if simple := re.fullmatch(rf"(?:<p>)?({_WORDS})(?:<br>)?(?:</p>)?", source):
        return " ".join(simple[1].split())
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        formulas.append(" ".join(html.unescape(found[found.lastindex or 1]).split()))
        return f"{_FORMULA_PLACE}{len(formulas) - 1}{_FORMULA_PLACE}"

    source = source.replace(_FORMULA_PLACE, "")
    if not re.search(r"<(?:pre|code)\b", source):
        source = _FORMULA.sub(set_aside, source)
    try:
        text = convert_paste(source if _BLOCK_TAG.match(source) else f"<p>{source}</p>").markdown
    except ValidationError:
        raise BrokenQuestion(_("Its HTML is too large or too deeply nested.")) from None
    for number, formula in enumerate(formulas):
        text = text.replace(f"{_FORMULA_PLACE}{number}{_FORMULA_PLACE}", f"${formula}$")
    return text
