"""Restore the HTML tags that Word, Google Docs and web pages express as styles."""

import re
from contextlib import suppress
from itertools import groupby
from urllib.parse import parse_qs

from bs4 import BeautifulSoup, NavigableString, Tag
from soupsieve import SelectorSyntaxError

from content.markup.counters import format_count

MOST_STYLE_RULES = 50
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_BLOCKS = ["p", "div", "ul", "ol", "table", *_HEADINGS]
_CONTAINERS = [*_BLOCKS, "blockquote", "li", "pre", "td", "th", "tr"]
_LIST_ITEM = re.compile(r"mso-list:\s*(l\d+)\s+level(\d)", re.IGNORECASE)
_MARKER = re.compile(r"mso-list:\s*ignore", re.IGNORECASE)
_TYPED_MARKER = re.compile(r"\s*([·•§Øü\uf0a7\uf0b7-]|o(?=\s\s)|\w{1,3}[.)])\s+")
_NUMBER = re.compile(r"\(?(?:(\d{1,9})[.)]?|[\d.]+|[A-Za-z]{1,5}[.)])")
_STYLES = {
    "b": re.compile(r"(?<![-\w])font-weight:\s*(bold|[6-9]00)"),
    "i": re.compile(r"(?<![-\w])font-style:\s*italic"),
}
# These change what a text says, so they count on any element and from a style sheet too.
_MEANINGS = {
    "s": re.compile(r"(?i)decoration[\w-]*\s*:[^;]*line-through|(?:'|decoration-)line-through'"),
    "sup": re.compile(r"(?i)vertical-align:\s*super"),
    "sub": re.compile(r"(?i)vertical-align:\s*sub"),
}
_SYNONYMS = {"strong": "b", "em": "i", "del": "s", "strike": "s"}
_STYLE_SHEET = re.compile(r"(?i)<style[^<>]*>\s*(?:<!--)?([^<]*)")
_FOR_PRINT = re.compile(r"(?i)@media\s+print\s*\{(?:[^{}]*+\{[^{}]*+\})*+\s*\}")
_GOOGLE_LIST = re.compile(r"^lst-kix_.*-(\d)$")
_COUNTERS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_COUNTER_STYLE = re.compile(r"list-style[\w-]*:\s*(lower|upper)-(alpha|latin|roman)")
_NOT_BOLD = re.compile(r"(?<![-\w])font-weight:\s*(normal|400)")


def fix_headings(soup: BeautifulSoup) -> None:
    # Word in a browser writes a heading as a paragraph with a role.
    for paragraph in soup("p", attrs={"role": "heading", "aria-level": re.compile("^[1-6]$")}):
        paragraph.name = f"h{paragraph['aria-level']}"
    for title in soup("p", class_="MsoTitle"):
        title.name = "h1"
    # A lesson's title is its only first level, so a document's first would look like its second.
    if soup.h1:
        for heading in soup(_HEADINGS[:-1]):
            heading.name = f"h{int(heading.name[1]) + 1}"


def fix_lists(soup: BeautifulSoup) -> None:
    _flatten_web_word_lists(soup)
    _nest_google_lists(soup)
    # Google Docs puts an inner list beside its item, not inside it.
    for inner in soup(["ul", "ol"]):
        is_beside = inner.parent and inner.parent.name in ("ul", "ol")
        if is_beside and (item := inner.find_previous_sibling("li")):
            item.append(inner)
    for item in soup("li"):
        if len(paragraphs := item("p", recursive=False)) == 1:
            paragraphs[0].unwrap()
    _write_letters(soup)
    _gather_word_lists(soup)


def _nest_google_lists(soup: BeautifulSoup) -> None:
    """Nest the lists of a page that Google Docs saved. They follow each other, with a level."""
    for inner in soup(["ul", "ol"], class_=_GOOGLE_LIST):
        level = next(filter(None, map(_GOOGLE_LIST.match, inner["class"])))[1]
        outer, item = inner.find_previous_sibling(True), None
        for _depth in range(int(level)):
            if outer is None or not (items := outer("li", recursive=False)):
                break
            item = items[-1]
            outer = next(reversed(item(["ul", "ol"], recursive=False)), None)
        if item:
            item.append(inner)


def _write_letters(soup: BeautifulSoup) -> None:
    """Keep the "a." or "II." of each item, by which the text may refer to it."""
    for tag in soup("ol"):
        form = _COUNTERS.get(str(tag.get("type")))
        if style := _COUNTER_STYLE.search(str(tag.get("style"))):
            form = style[1] + ("Roman" if style[2] == "roman" else "Letter")
        if form:
            tag.name, start = "ul", re.fullmatch("[0-9]{1,3}", str(tag.get("start")))
            for count, item in enumerate(tag("li", recursive=False), int(start[0]) if start else 1):
                (item.find("p", recursive=False) or item).insert(
                    0, f"{format_count(count, form)}. "
                )


def _flatten_web_word_lists(soup: BeautifulSoup) -> None:
    """Rewrite the one-item lists of Word in a browser as desktop Word's list paragraphs."""
    for item in soup.select(".ListContainerWrapper > :is(ul, ol) > li[data-aria-level]"):
        assert item.parent is not None
        marker = soup.new_tag("span", style="mso-list:Ignore")
        marker.string = f"{item.parent.get('start', '1')}." if item.parent.name == "ol" else "•"
        for paragraph in item("p"):
            paragraph.unwrap()
        item.insert(0, marker)
        item.name, item["style"] = "p", f"mso-list:l0 level{item['data-aria-level']}"
    for wrapper in soup.select(".ListContainerWrapper, .ListContainerWrapper > :is(ul, ol)"):
        wrapper.unwrap()


def _gather_word_lists(soup: BeautifulSoup) -> None:
    """Turn Word's runs of paragraphs, each with a level and a typed marker, into real lists."""
    open_lists: list[tuple[int, Tag]] = []
    for paragraph in soup("p"):
        level = _LIST_ITEM.search(str(paragraph.get("style")))
        is_item = level or "MsoList" in str(paragraph.get("class"))
        marker = _take_marker(paragraph) if is_item else ""
        if not (level or marker):
            continue
        if open_lists and paragraph.find_previous_sibling(True) is not open_lists[0][1]:
            open_lists.clear()
        depth, number = int(level[2]) if level else 1, _NUMBER.fullmatch(marker)
        kind = "ol" if number else "ul"
        while open_lists and open_lists[-1][0] > depth:
            open_lists.pop()
        if open_lists and open_lists[-1][0] == depth and open_lists[-1][1].name != kind:
            open_lists.pop()
        if not open_lists or open_lists[-1][0] < depth:
            new = soup.new_tag(kind, attrs={"start": (number and number[1]) or "1"})
            if open_lists:
                open_lists[-1][1]("li", recursive=False)[-1].append(new)
            else:
                paragraph.insert_before(new)
            open_lists.append((depth, new))
        paragraph.name = "li"
        open_lists[-1][1].append(paragraph)


def _take_marker(paragraph: Tag) -> str:
    if marker := paragraph.find("span", style=_MARKER):
        return marker.extract().get_text().strip()
    typed = _TYPED_MARKER.match(paragraph.get_text())
    if typed is None:
        return ""
    left = typed.end()
    for text in list(paragraph.strings):
        if left > 0 and isinstance(text, NavigableString):
            text.replace_with(text[left:])
        left -= len(text)
    return typed[1]


def apply_style_sheets(soup: BeautifulSoup, source: str) -> None:
    """Copy the rules that strike, raise or lower text from a page's <style> to its elements."""
    sheets = re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", "".join(_STYLE_SHEET.findall(source)))
    rules = [rule.split("{")[-2:] for rule in _FOR_PRINT.sub("", sheets).split("}") if "{" in rule]
    meant = [rule for rule in rules if any(style.search(rule[1]) for style in _MEANINGS.values())]
    for selector, style in meant[:MOST_STYLE_RULES]:
        with suppress(SelectorSyntaxError, NotImplementedError):
            for tag in soup.select(selector.rpartition(";")[2]):
                tag["style"] = f"{style};{tag.get('style', '')}"


def fix_meanings(soup: BeautifulSoup) -> None:
    """Give struck, raised and lowered text its tag, inside the blocks that hold it."""
    for tag in soup(list(_SYNONYMS)):
        tag.name = _SYNONYMS[tag.name]
    for tag in soup(True):
        # CSS frameworks name the class after the style.
        style = f"{tag.get('style')} {tag.get('class')}"
        for name, pattern in _MEANINGS.items():
            is_inline = tag.name not in _CONTAINERS
            if tag.name != name and pattern.search(style) and (is_inline or name == "s"):
                _wrap_text(soup, tag, name)
    for struck in soup("s"):
        if struck.find(_CONTAINERS):
            _wrap_text(soup, struck, "s")
            struck.unwrap()


def _wrap_text(soup: BeautifulSoup, tag: Tag, name: str) -> None:
    def is_block(node: object) -> bool:
        return isinstance(node, Tag) and (node.name in _CONTAINERS or bool(node.find(_CONTAINERS)))

    if tag.name == "code" and not tag.find_parent("pre"):
        tag.wrap(soup.new_tag(name))
        return
    for are_blocks, nodes in groupby(list(tag.contents), is_block):
        run = list(nodes)
        if are_blocks:
            for block in run:
                assert isinstance(block, Tag)
                _wrap_text(soup, block, name)
        elif any(isinstance(node, Tag) or node.get_text().strip() for node in run):
            run[0].wrap(soup.new_tag(name)).extend(run[1:])


def fix_styles(soup: BeautifulSoup) -> None:
    for span in soup(["span", "font", "ins", "mark", "small", "u"]):
        for name, style in _STYLES.items():
            if style.search(str(span.get("style"))):
                span.wrap(soup.new_tag(name))
        span.unwrap()
    for tag in soup(["b", "i"]):
        # Google Docs wraps all that is copied in a <b> that isn't bold.
        is_idle = tag.name == "b" and _NOT_BOLD.search(str(tag.get("style")))
        if is_idle or tag.find_parent([tag.name, *_HEADINGS]) or tag.find(_BLOCKS):
            tag.unwrap()
    for tag in soup.select("s s, sup > sup:only-child, sub > sub:only-child"):
        if tag.name == "s" or not (tag.previous_sibling or tag.next_sibling):
            tag.unwrap()
    for tag in reversed(soup(["b", "i", *_MEANINGS])):
        if not tag.contents:
            tag.extract()
    for tag in soup(["b", "i", *_MEANINGS]):
        # A word is often cut into runs, and **two****runs** would not be read as bold.
        before = tag.previous_sibling
        if isinstance(before, Tag) and before.name == tag.name:
            before.extend(list(tag.extract().contents))
    for link in soup("a", href=re.compile(r"^https://www\.google\.com/url\?")):
        target = parse_qs(str(link["href"]).partition("?")[2]).get("q", [""])[0]
        if target.startswith(("http://", "https://")):
            link["href"] = target
    soup.smooth()
