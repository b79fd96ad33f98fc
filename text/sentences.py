"""Where sentences end, in Indonesian and English."""

import re
from collections.abc import Iterator
from itertools import pairwise

from text.wordlists import words

LONGEST_SENTENCE = 1000

CODE_SPAN = re.compile(r"(?<!`)(`{1,8})(?!`)(.{1,2000}?)(?<!`)\1(?!`)", re.DOTALL)
# A stop, then closing quotes and footnote marks, then the gap before the next sentence.
_END = re.compile(r"""(?<![.!?…])([.!?…]+)["'”’)\]]{0,3}(?:\s?\[\d{1,3}\]){0,8}\s+(?=\S)|\n+""")
_LAST_WORD = re.compile(r"[\w.]*\Z")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]")
_DEGREE = re.compile(r"(?:[A-Z][a-z]?\.)+[A-Z][a-z]{0,3}\b")
_NUMBERING = re.compile(r"\W*(?:[A-Z]\.)?\d{1,3}(?:\.\d{1,3})*")
_POINTS_BACK = re.compile(
    r"""\W*+(?:
        (?:ia|dia|beliau|mereka|ini|itu|keduanya|ketiganya|artinya|akibatnya|hasilnya|contohnya
          |misalnya|sebaliknya|karenanya|namun|tetapi|tapi|jadi|maka|oleh\ (?:karena|sebab)\ itu
          |it|its|this|these|that|those|they|their|he|his|she|her|such|however|therefore|thus
          |but|for\ example)\b
        |(?:[\w`()-]+\ ){1,3}(?:ini|itu|tersebut|tadi|di\ atas)\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_POINTING = re.compile(
    r"\W*(?:pada|di|dalam)?\s*(?:saat|hari|tahun|chapter|bab|pelajaran|modul|bagian|materi) ini",
    re.IGNORECASE,
)
_ANNOUNCES = re.compile(
    r"""\b(?:akan\ (?:\w+\ )?(?:belajar|mempelajari|membahas|bahas|pelajari|dibahas)
        |(?:ada|dibahas|dijelaskan|dipelajari)\ (?:\w+\ ){0,3}(?:di|pada)
            \ (?:chapter|bab|modul|pelajaran)
        |(?:chapter|bab|modul|pelajaran)\ ini\ (?:membahas|berisi|kita)
        |(?:we|you)(?:\ will|'ll|’ll)\ (?:\w+\ )?(?:learn|cover|discuss|explore)
        |(?:read|learn)\ more|click\ the|in\ the\ next\ (?:lesson|chapter)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def split_sentences(text: str) -> list[str]:
    edges = [0, *sentence_starts(text), len(text)]
    return [part for start, end in pairwise(edges) if (part := text[start:end].strip())]


def sentence_starts(text: str) -> list[int]:
    """The offset of every sentence but the first. Nothing between backticks ends a sentence."""
    masked = CODE_SPAN.sub(lambda span: "`" * len(span[0]), text)
    starts = [0]
    for end in _END.finditer(masked):
        if end.end() < len(text) and _ends_sentence(masked, starts[-1], end):
            starts += [*_breaks(masked, starts[-1], end.end()), end.end()]
    return [*starts[1:], *_breaks(masked, starts[-1], len(text))]


def refers_back(sentence: str) -> bool:
    """Whether it leans on the sentence before, as "Metode ini …" or "They …" does."""
    return bool(_POINTS_BACK.match(sentence)) and not _NOT_POINTING.match(sentence)


def is_announcement(sentence: str) -> bool:
    """Whether it names a topic without teaching it, as "Di bab ini kita akan belajar …" does."""
    return bool(_ANNOUNCES.search(sentence))


def is_bare_lead_in(sentence: str) -> bool:
    """Whether it says no more than "Contohnya bisa dilihat pada kode berikut:" does."""
    used = re.findall(r"\w+", sentence.lower().replace("nya ", " "))
    known = words("lead-ins") | words("stopwords-id") | words("stopwords-en")
    return sentence.endswith((":", ".")) and all(word.removesuffix("nya") in known for word in used)


def _ends_sentence(text: str, start: int, end: re.Match[str]) -> bool:
    if not end[1]:
        return True
    following = text[end.end()]
    if following.islower() or following in ",;:":
        return False
    if end[1] != "." or not end[0][1].isspace():
        return True
    before = text[max(start, end.start() - 40) : end.start()]
    word = next(_LAST_WORD.finditer(before))[0]
    if word.lower() in words("abbreviations"):
        return False
    if len(word) == 1 and word.islower() and before != word:
        # A variable, as in "simpan di x. Lalu …", unless it is a reference like "p. 12".
        return not following.isdigit()
    if _INITIALS.fullmatch(word) or (_DEGREE.fullmatch(word) and _DEGREE.match(text, end.end())):
        return False
    if word.lower() in words("abbreviations-before-numbers") and following.isdigit():
        return False
    return not _NUMBERING.fullmatch(before)


def _breaks(text: str, start: int, end: int) -> Iterator[int]:
    """Where to cut, at spaces, a long text with no stops in it, such as a transcript."""
    while end - start > LONGEST_SENTENCE:
        limit = start + LONGEST_SENTENCE
        space = text.rfind(" ", start + LONGEST_SENTENCE // 2, limit)
        start = space + 1 if space > 0 else limit
        yield start
