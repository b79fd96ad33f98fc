"""Find the sections of a lesson that a written heading names."""

import html
import re
from collections.abc import Callable, Iterator, Sequence

from content.limits import LONGEST_HEADING_PATH
from content.markup.parser import LESSON
from content.markup.plain.inline import as_text, wording
from content.markup.tags import closed_tags, sanitise_tags
from text.clean import fold_text

_Path = tuple[str, ...]

_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_LEVEL = re.compile(r"(?:^|(?<=>))\s*#{1,6}\s")
_MARKS = str.maketrans("", "", "`*_~\\")


def sections_under(heading: str, paths: Sequence[Sequence[str]]) -> list[int]:
    """The indexes of the sections that `heading` names; none if the lesson has no such heading.

    `paths` has, for each section with text, the lesson's title and the headings down to it.
    `heading` is the end of a path, joined by ">", or empty for the lesson's opening.
    A heading with no text of its own names its subsections.
    """
    sections = [tuple(path) for path in paths]
    if not heading.strip():
        return _opening(sections)
    # Marks count at first, so that "*args" and "args" stay two headings.
    tokens = LESSON.parseInline(heading)[0].children or []
    read = as_text(wording(sanitise_tags(tokens, closed_tags(heading))))
    for key, wanted in ((_fold, heading), (_without_marks, heading), (_without_marks, read)):
        if found := _matching_paths(key(wanted), sections, key):
            parents = found.difference(sections)
            return [
                index
                for index, path in enumerate(sections)
                if path in found or not parents.isdisjoint(_prefixes(path))
            ]
    return []


def written_path(headings: Sequence[str]) -> str:
    """The `heading` that names a section: as much of its path's end as can be stored."""
    ends = (" > ".join(headings[start:]) for start in range(1, len(headings)))
    return next((end for end in ends if len(end) <= LONGEST_HEADING_PATH), "")


def _opening(sections: list[_Path]) -> list[int]:
    """The text before any heading, or else under a first heading that spans the whole lesson."""
    spans_all = len({path[:2] for path in sections}) == 1
    return [index for index, path in enumerate(sections) if len(path) <= 1 + spans_all]


def _matching_paths(wanted: str, sections: list[_Path], key: Callable[[str], str]) -> set[_Path]:
    """The paths that end in `wanted`. One written in full wins over those that only end alike."""
    paths = {prefix for path in sections for prefix in _prefixes(path)}
    keys = {heading: key(heading) for heading in {path[-1] for path in paths}}
    whole: set[_Path] = set()
    partial: set[_Path] = set()
    for path in paths:
        if wanted and wanted.endswith(keys[path[-1]]):
            for start in range(len(path)):
                if ">".join(keys[heading] for heading in path[start:]) == wanted:
                    (whole if start <= 1 else partial).add(path)
    return whole or partial


def _prefixes(path: _Path) -> Iterator[_Path]:
    return (path[:depth] for depth in range(1, len(path) + 1))


def _fold(text: str) -> str:
    # The site itself joins a path with the single angle mark.
    text = fold_text(text).replace("›", ">")
    return "".join(text.split())


def _without_marks(text: str) -> str:
    text = _LEVEL.sub("", _LINK.sub(r"\1", html.unescape(text)))
    return _fold(text).translate(_MARKS)
