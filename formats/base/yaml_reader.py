"""Read YAML as people type it: every value is text, and prose needs no quotation marks."""

import re
from itertools import zip_longest
from typing import Any

import yaml
from django.utils.translation import gettext as _

from formats.base.errors import ImportRefused

MAX_SETTINGS_CHARACTERS = 50_000
MAX_SETTINGS_DEPTH = 20

_DECIMAL = re.compile(r"-?\d+,\d+")
# A setting on one line, whose value is in no quotation marks and is no list.
_PLAIN_LINE = re.compile(
    r"""^(\w[\w -]{0,60}):[ \t]++((?:[^\s"'[{|>&*!]|\[[^]\n]*+\] ++[^\s#]).*+)"""
    r"(?!\n[ \t]+[^\s#])",
    re.MULTILINE,
)
_PROSE = re.compile("title|judul|description|deskripsi|notes|catatan", re.IGNORECASE)
_COMMENT = re.compile(r"(?<!\S)#.*")
_COMMENT_IN_PROSE = re.compile(r"(?<!\S)#(?:\s++\D.*|\s*$)")

# The nodes of a key and its value.
_Pair = tuple[Any, Any]


def _quote_prose(line: re.Match[str]) -> str:
    """Quote a value that YAML would cut or refuse, like `Tips #1` or `Bab 1: Pengantar`."""
    name, value = line.groups()
    value = (_COMMENT_IN_PROSE if _PROSE.search(name) else _COMMENT).sub("", value).strip()
    if not re.search(r"#|:(?!\S)|\t|^[@%`[]", value):
        return line[0]
    return "{}: '{}'".format(name, value.replace("'", "''"))


def load_yaml(file: str, text: str, first_line: int) -> Any:
    is_too_long = len(text) > MAX_SETTINGS_CHARACTERS
    text = text if is_too_long else _PLAIN_LINE.sub(_quote_prose, text)
    try:
        if is_too_long or _is_too_deep(text):
            problem = _("%(file)s: the settings are too long or too deep.")
            raise ImportRefused(problem % {"file": file})
        return yaml.load(text, Loader=_Loader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        line, cause = first_line + (mark.line if mark else 0), error.problem
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # as for the escape "\\U99999999"
        line, cause = first_line, str(error).partition("\n")[0]
    problem = _(
        "%(file)s, line %(line)d: broken YAML (%(cause)s). "
        "Put a value in quotation marks if it holds a colon or starts with a bracket."
    )
    raise ImportRefused(problem % {"file": file, "line": line, "cause": cause})


class _Loader(yaml.BaseLoader):
    """A loader that keeps values as text, so `title: 1.10` and `title: No` stay as written."""

    _is_in_plain_value = False

    def scan_plain(self) -> Any:
        self._is_in_plain_value = True
        token = super().scan_plain()
        self._is_in_plain_value = False
        return token

    def peek(self, index: int = 0) -> str:
        """Hide a "?" in a plain value, where PyYAML would wrongly end `[Kapan?, Di mana?]`."""
        character: str = super().peek(index)
        return "a" if character == "?" and self._is_in_plain_value else character

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        if node.flow_style:
            node.value = _with_commas(node.value)
        return node

    def construct_scalar(self, node: Any) -> Any:
        value = super().construct_scalar(node)
        return "" if value in ("~", "null") and not node.style else value

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        values = super().construct_mapping(node, deep)
        seen: dict[str, object] = {}
        for key, value in node.value:
            # YAML lets the last one win, and a stray `draft: false` would publish a draft.
            if seen.setdefault(key.value.strip().lower(), value.value) != value.value:
                problem = _("“%(name)s” is set twice") % {"name": key.value[:60]}
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return values


def _with_commas(pairs: list[_Pair]) -> list[_Pair]:
    """Mend what YAML cuts at a comma between braces, as in `{2,5: Di atas 1,5 juta, atau nol}`."""
    mended: list[_Pair] = []
    ends = {}
    for (key, value), after in zip_longest(pairs, pairs[1:]):
        if value.value or _has_colon(key, value) or not _is_plain(key):
            mended.append((key, value))
        elif after and _has_colon(*after) and _DECIMAL.fullmatch(name := _source(key, after[0])):
            after[0].value = name
        elif mended and _has_colon(*mended[-1]) and _is_plain(mended[-1][1]):
            ends[mended[-1][1]] = key
        else:
            mended.append((key, value))
    for text, end in ends.items():
        text.value = " ".join(_source(text, end).split())
    return mended


def _source(first: Any, last: Any) -> str:
    return str(first.start_mark.buffer[first.start_mark.pointer : last.end_mark.pointer])


def _has_colon(key: Any, value: Any) -> bool:
    return ":" in key.end_mark.buffer[key.end_mark.pointer : value.start_mark.pointer]


def _is_plain(node: Any) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style


def _is_too_deep(text: str) -> bool:
    depth = 0
    for event in yaml.parse(text, Loader=_Loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_SETTINGS_DEPTH:
            return True
    return False
