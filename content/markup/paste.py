"""Turn what Word, Google Docs or a web page put on the clipboard into Markdown."""

import re
from dataclasses import dataclass
from html import escape as escape_html
from typing import Any

import nh3
from bs4 import BeautifulSoup, NavigableString, Tag
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from markdownify import MarkdownConverter

from content import mathml
from content.markup import escape
from content.markup.office import (
    apply_style_sheets,
    fix_headings,
    fix_lists,
    fix_meanings,
    fix_styles,
)
from content.markup.table_forms import fix_tables
from text.clean import clean

MAX_CHARACTERS = 2_000_000
MAX_TAGS = 40_000
MAX_DEPTH = 100
# A picture that an editor uploaded. Phones call every one image.jpg, so its name ends in the
# start of its digest.
UPLOADED = re.compile(r"(?<![a-z0-9_-])[a-z0-9_-]{1,60}-[0-9a-f]{8}\.(?:png|jpeg|gif|webp)")

_BLOCKS = "blockquote div h1 h2 h3 h4 h5 h6 hr li ol p pre table td th tr ul"
_INLINES = "a b br code del em font i img ins mark s small span strike strong sub sup u"
TAGS = {*_BLOCKS.split(), *_INLINES.split(), *mathml.TAGS}
ATTRIBUTES = {
    **dict.fromkeys(mathml.TAGS, mathml.ATTRIBUTES),
    "*": {"class", "id", "style"},
    "a": {"href"},
    "img": {"src", "alt"},
    "li": {"data-aria-level"},
    "ol": {"start", "type"},
    "p": {"role", "aria-level"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
_NESTING = re.compile(
    r"(?i)<(/?)(?:b|blockquote|div|em|font|i|mrow|ol|span|strong|su[bp]|table|ul)[\s>]"
)
_TEX_SCRIPT = re.compile(
    r"""(?i)<script type=["']math/tex(; *mode=display)?["'][^<>]*>([^<]*)</script>"""
)
_TEX = '<annotation encoding="TeX">{}</annotation>'
_PICTURE = re.compile(r"""(?i)<img\s(?:[^<>"']++|"[^"]*+"|'[^']*+')*+>""")
# Canvas, Moodle and Wikipedia show a formula as a picture, which is described by its LaTeX.
_FORMULA_PICTURE = re.compile("data-equation-content|equation_image|texrender|mwe-math-fallback")
# Where KaTeX, MathJax and Wikipedia hold a formula a second time.
SECOND_COPIES = ".katex-html, .MathJax_Preview, .MathJax .math, .mjx-math, .mwe-math-mathml-a11y"
_HOLDS_LINES = {"[document]", "blockquote", "cell", "div", "li", "note", "p"}


@dataclass(frozen=True)
class PasteResult:
    markdown: str
    lost_pictures: int


def convert_paste(html: str) -> PasteResult:
    """Convert pasted HTML. Nothing is fetched, so linked pictures are left out and counted."""
    too_much = ValidationError(_("This is too much to convert at once. Paste it in smaller parts."))
    if len(html) > MAX_CHARACTERS or html.count("<") > MAX_TAGS or nesting_depth(html) > MAX_DEPTH:
        raise too_much
    safe = nh3.clean(
        with_plain_mathml(clean(html)),
        tags=TAGS,
        clean_content_tags={"script", "style", "title", "xml", "svg"},
        attributes=ATTRIBUTES,
        url_schemes={"http", "https", "mailto", "tel"},
        link_rel=None,
    )
    try:
        soup = BeautifulSoup(safe.replace("&nbsp;", " "), "html.parser")
        lost = [img for img in soup("img") if not UPLOADED.fullmatch(str(img.get("src")))]
        for img in lost:
            img.decompose()
        apply_style_sheets(soup, html)
        fix_meanings(soup)
        fix_formulas(soup)
        fix_headings(soup)
        fix_lists(soup)
        fix_styles(soup)
        fix_tables(soup)
        text = HtmlConverter().run(soup)
    except RecursionError:
        raise too_much from None
    return PasteResult(clean(text).strip(), len(lost))


def with_plain_mathml(html: str) -> str:
    """Rewrite the formulas that sanitising would lose: prefixed MathML, scripts and pictures."""

    def from_script(script: re.Match[str]) -> str:
        display = "block" if script[1] else "inline"
        return f'<math class="script" display="{display}">{_TEX.format(script[2])}</math>'

    return pictures_as_mathml(_TEX_SCRIPT.sub(from_script, mathml.without_prefixes(html)))


def pictures_as_mathml(html: str) -> str:
    def from_picture(tag: re.Match[str]) -> str:
        if not _FORMULA_PICTURE.search(tag[0]):
            return tag[0]
        picture = BeautifulSoup(tag[0], "html.parser")("img")[0]
        latex = str(picture.get("data-equation-content") or picture.get("alt", ""))
        source = _TEX.format(escape_html(latex.removeprefix("LaTeX: ")))
        return f"<math>{source}</math>" if latex else tag[0]

    return _PICTURE.sub(from_picture, html)


def fix_formulas(soup: BeautifulSoup) -> None:
    if not (formulas := soup("math")):
        return
    has_scripts = any(math.get("class") == ["script"] for math in formulas)
    for copy in soup.select(SECOND_COPIES + ", .MJX_Assistive_MathML" * has_scripts):
        copy.extract()
    for math in soup("math"):
        math.replace_with(formula_tag(soup, mathml.to_latex(math), math.get("display") == "block"))


def formula_tag(soup: BeautifulSoup, latex: str, is_block: bool = False) -> Tag:
    """An element that `HtmlConverter` writes as a formula."""
    # A bare dollar sign would end the formula, and let the rest be read as Markdown.
    latex = re.sub(r"(?s)(\\.)|\$", lambda found: found[1] or r"\$", latex)
    latex = " ".join(latex.split()).rstrip("\\ ")
    latex += "{}" * latex.endswith("$")
    return soup.new_tag("formula", attrs={"block": "1" * is_block}, string=latex)


def nesting_depth(html: str) -> int:
    depth = deepest = 0
    for closes in _NESTING.findall(html):
        depth = max(0, depth + (-1 if closes else 1))
        deepest = max(deepest, depth)
    return deepest


class HtmlConverter(MarkdownConverter):
    def __init__(self) -> None:
        super().__init__(heading_style="atx", bullets="-", wrap=True, wrap_width=None)

    def run(self, soup: BeautifulSoup) -> str:
        return str(self.convert_soup(soup))

    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = escape.escape_inline(text)
        return text.replace("|", "\\|") if parent_tags & {"td", "th"} else text

    def process_text(self, el: NavigableString, parent_tags: Any = None) -> str:
        text: str = super().process_text(el, parent_tags)  # type: ignore[misc]
        # Before a link, it would make a picture of it.
        if text.endswith("!") and getattr(el.next_sibling, "name", None) == "a":
            text = text if "_noformat" in parent_tags else f"{text[:-1]}\\!"
        if parent_tags & {f"h{n}" for n in range(1, 7)}:
            return escape.escape_heading_end(text)
        if _starts_line(el) and not parent_tags & {"_inline", "_noformat"}:
            return escape.escape_line_start(text)
        return text

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        text = text.strip()
        if "_inline" in parent_tags:
            return f"{text}<br>" if text and el.find_next_sibling("p") else text
        return f"\n\n{text}\n\n" if text else ""

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "pre" in parent_tags:
            return "\n"
        if parent_tags & {"td", "th"}:
            return "<br>"
        # Between blocks it only stands for an empty paragraph.
        return " " if "_inline" in parent_tags else "" if _starts_line(el) else "  \n"

    def convert_grid(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n<table>\n{text}</table>\n\n"

    def convert_line(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<tr>{text}</tr>\n"

    def convert_cell(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        gap = "\n\n" if "\n" in text.strip() or el.find(["ul", "ol"]) else ""
        return f"<{el['tag']}{el['spans']}>{gap}{text.strip()}{gap}</{el['tag']}>"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = escape.escape_address(str(el.get("href", "")))
        # A document's bookmarks and footnotes lead nowhere in a lesson.
        if not text.strip() or "_noformat" in parent_tags or not re.match(r"\w+:", address):
            return text
        return text.replace(text.strip(), f"[{text.strip()}]({address})", 1)

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        description = self.escape(" ".join(str(el.get("alt", "")).split()), parent_tags)
        return f"![{description}]({escape.escape_address(str(el['src']))})"

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        classes = " ".join(str(tag.get("class")) for tag in (el, el.code) if tag)
        language = re.search(r"\blang(?:uage)?-([\w+#-]{1,32})", classes)
        code = text.strip("\n").rstrip()
        return f"\n\n{escape.fenced(code, language[1] if language else '')}\n\n" if code else ""

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        code: str = super().convert_code(el, text, parent_tags)  # type: ignore[misc]
        return code.replace("|", "\\|") if parent_tags & {"td", "th"} else code

    def convert_sup(self, el: Tag, text: str, parent_tags: Any) -> str:
        if not (core := text.strip()):
            return text
        if "_noformat" in parent_tags:
            sign = "^" if el.name == "sup" else "_"
            return text.replace(core, sign + (core if core.isalnum() else f"({core})"), 1)
        return text.replace(core, f"<{el.name}>{core}</{el.name}>", 1)

    convert_sub = convert_sup

    def convert_b(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        core = text.strip()
        if not core or "_noformat" in parent_tags:
            return text
        mark = {"b": "**", "i": "*", "s": "~~"}[el.name]
        # Markdown doesn't close **Note:**this, so there the tag itself is kept.
        before, after = _neighbours(el)
        is_stuck = (before.isalnum() and re.match(r"[^\w\s]", text)) or (
            after.isalnum() and re.match(r"[^\w\s]", text[-1])
        )
        # Between two operands, stars would be read as multiplying them.
        is_in_number = re.search(r"^\d\|\d|\d\|\d$", f"{before}|{text}|{after}")
        is_inside = el.name != "s" and ((before.isalnum() and after.isalnum()) or is_in_number)
        marked = (
            f"<{el.name}>{core}</{el.name}>" if is_stuck or is_inside else f"{mark}{core}{mark}"
        )
        return text.replace(core, marked, 1)

    convert_i = convert_b

    def convert_s(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Code can't show a line through its text, which would then pass for valid.
        return "" if "_noformat" in parent_tags else self.convert_b(el, text, parent_tags)

    def convert_formula(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not (latex := el.get_text()) or "_noformat" in parent_tags:
            return latex
        if el["block"] and not parent_tags & {"_inline", "b", "cell", "i", "note", "s"}:
            return f"\n\n$${latex}$$\n\n"
        latex = latex.replace("|", "\\|") if parent_tags & {"td", "th"} else latex
        # Next to a digit or a letter, a dollar sign is read as a price or a variable.
        is_twin = getattr(el.previous_sibling, "name", None) == "formula"
        is_touched = is_twin or any(side.isalnum() for side in _neighbours(el))
        return f"\\({latex}\\)" if is_touched else f"${latex}$"


def _neighbours(el: Tag) -> tuple[str, str]:
    """The characters just before and after an element."""
    before = el.previous_sibling.get_text()[-1:] if el.previous_sibling else ""
    return before, el.next_sibling.get_text()[:1] if el.next_sibling else ""


def _starts_line(el: Tag | NavigableString) -> bool:
    for before in el.previous_siblings:
        if isinstance(before, Tag):
            return before.name in {"br", *_BLOCKS.split()}
        if str(before).strip():
            return False
    return el.parent is not None and el.parent.name in _HOLDS_LINES
