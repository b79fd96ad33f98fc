"""The times that a message mentions, and whether the student is for or against each."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from assistant.understand.time_words import HOURS, TIME_WORD, WEEKDAYS
from text.spelling import normalise
from text.terms import is_stopword, split_words


class Stance(Enum):
    WANTED = auto()
    # "Jangan sabtu", "any day but Saturday".
    EXCEPTED = auto()
    # "Sabtu aku ga bisa", "I can't make Saturday".
    UNABLE = auto()


@dataclass(frozen=True)
class TimePhrase:
    text: str
    stance: Stance


EXCEPTING = (
    "jangan(?! lupa)|selain|kecuali|bukan|hindari|daripada|di ?luar"
    "|(?:asal|asalkan|yang|penting) tidak|not|except|excluding|avoid|besides|other than"
    "|apart from|instead of|rather than|dont(?! forget)|any\\w*(?: \\w+)? but"
)
_UNABLE = (
    "(?:tidak|belum|kurang) (?:bisa|sempat|jadi|cocok|luang|free|usah|mau|ingin|datang|hadir|ikut)"
    "|gajadi|berhalangan|sibuk|bentrok|kerja|kuliah|lembur|ada (?:acara|urusan|keperluan)"
    "|cant|cannot|can not|unable|busy|unavailable"
    "|(?:not|isnt|doesnt|dont|wont) (?:be )?(?:able|free|available|possible|good|work|suit|want"
    "|attend|come|make)"
)
_PERSON = "aku|saya|i|im|am|is|are|me|my"
_PARTICLE = "ya|kak|nih|deh|sih|dulu|lagi|juga|sorry|maaf|please|for|nya"
# What may stand between "jangan" or "ga bisa" and its time. After any other word, as in
# "ga bisa buka link besok", it is about something else.
_BETWEEN = (
    "yang|di|pada|pas|untuk|buat|ke|kalau|setiap|tiap|terlalu|sampai|on|in|the|a|to|for|too|it|any"
    "|sesi|slot|jadwal|kelas|mentoring|konsultasi|session|class|appointment|my"
    "|datang|hadir|ikut|come|attend|make|do|join"
)
_ACTING = r"(?:booking|pesan|pilih|batal|pindah)\w*|kasih|ambil|book|pick|give|me|cancel|move"

_TOKEN = re.compile(r"\d{4}-\d\d-\d\d|\d+[/.:]\d+|[^\W_]+|[,.;!?]")
_PART = rf"(?:(?:{TIME_WORD})(?:s|nya|an)?|jum at|\d\S*)(?!\S)"
_OPENER = "(?:(?:this|last|tadi|akhir|sebelum|setelah|sesudah|before|after|at) )"
_TIME_OF_DAY = "|".join(HOURS)
_ONE_TIME = (
    rf"(?>{_OPENER}?{_PART}(?: {_OPENER}?{_PART}| (?:yang )?(?:ini|lalu|kemarin)\b"
    rf"| (?:yang|di|in the) (?:{_TIME_OF_DAY})\b)*)"
)
_AND = "(?: ,)? (?:dan|atau|sama|maupun|and|or|nor) "
# A comma alone doesn't make a list: "jangan sabtu, minggu aja".
_TIMES = re.compile(rf"(?<!\S){_ONE_TIME}(?:(?: , {_ONE_TIME}){{0,5}}{_AND}{_ONE_TIME})*")
# Chat has little punctuation, so in "jangan sabtu minggu aja" only the last word parts the two.
_PREFERRED = re.compile(
    rf"(?<!\S)((?:{TIME_WORD})|bisa)(?<!hari) "
    rf"(?=(?:hari )?(?:{'|'.join(WEEKDAYS)}|besok|lusa)(?: {_PART}){{0,4}} (?:saja|bisa|boleh)\b)"
)
_GREETING = re.compile(
    rf"\b(?:selamat|met|good) (?:{_TIME_OF_DAY})\b"
    rf"|^\W*(?:(?:halo|hai|hi|permisi)\W+)?(?:{_TIME_OF_DAY})(?=[,!]| (?:kak?|min|pandu|pak|bu)\b)"
)
_PLURAL = re.compile(rf"\b({TIME_WORD})(?:s|nya|an)\b")

_EXCEPTED_NEXT = re.compile(rf"\b(?:{EXCEPTING})(?: (?:{_BETWEEN}|{_ACTING}))* $|\bno $")
_UNABLE_NEXT = re.compile(rf"\b(?:{_UNABLE})(?: (?:{_BETWEEN}))* $")
_EXCEPTED_LAST = re.compile(rf"(?: (?:{_PARTICLE}))* jangan(?: (?:{_PARTICLE}))*")
_UNABLE_LAST = re.compile(
    rf"(?: (?:{_PERSON}|{_PARTICLE}|itu|kayaknya|sepertinya|sudah))* (?:{_UNABLE})"
    rf"(?: (?:{_PARTICLE}|{_BETWEEN}|me))*"
)
_CLAUSE_END = re.compile(
    r"$| [,.;!]| (?:tetapi|tapi|jadi|karena|soalnya|but|so|because|tolong|mau|ingin|minta"
    r"|ada|ganti|pindah\w*|batal\w*|cancel|reschedule)\b"
)
_SAID_OF_A_TIME = re.compile(
    rf"\b(?:{_UNABLE}|{EXCEPTING}|{_PERSON}|{_PARTICLE}|{_BETWEEN}|no|asal|lain|other|day)\b"
)
# How far from a time its stance is looked for, in characters.
_REACH = 80


def as_line(text: str) -> str:
    """Respell a text in lower case, with one space around each word and mark."""
    standard = normalise(_GREETING.sub("", text.lower()).replace("\n", ". ")).lower()
    standard = re.sub(r"['’](?:s\b)?", "", re.sub(r"-+>|=>|→", " ke ", standard))
    return _PLURAL.sub(r"\1", " ".join(_TOKEN.findall(standard)))


def time_phrases(text: str) -> list[TimePhrase]:
    """The time phrases, in order. "Sabtu atau minggu pagi" (Saturday or Sunday morning) has two."""
    line = _insert_commas(as_line(text))
    return [
        TimePhrase(one, _stance(line[: found.start()][-_REACH:], line[found.end() :][:_REACH]))
        for found in _TIMES.finditer(line)
        for one in re.split(f"{_AND}| , ", found[0])
    ]


def only_rules_out(text: str) -> bool:
    """Whether it rules a time out and says nothing else, as an answer to an offer may."""
    if all(phrase.stance is Stance.WANTED for phrase in time_phrases(text)):
        return False
    rest = _SAID_OF_A_TIME.sub("", _TIMES.sub("", as_line(text)))
    return all(map(is_stopword, split_words(rest)))


def _insert_commas(line: str) -> str:
    def part(found: re.Match[str]) -> str:
        follows_a_time = found[1] != "bisa" or _TIMES.search(line, 0, found.start())
        return f"{found[1]} , " if follows_a_time else found[0]

    return _PREFERRED.sub(part, line)


def _stance(before: str, after: str) -> Stance:
    # "Ga bisa sabtu?" asks for Saturday.
    is_asked = re.match(rf"(?: (?:{_PARTICLE}))* \?", after)
    if _UNABLE_NEXT.search(before):
        return Stance.WANTED if is_asked else Stance.UNABLE
    if _EXCEPTED_NEXT.search(before) or _ends_clause(_EXCEPTED_LAST, after):
        return Stance.EXCEPTED
    return Stance.UNABLE if _ends_clause(_UNABLE_LAST, after) else Stance.WANTED


def _ends_clause(pattern: re.Pattern[str], after: str) -> bool:
    found = pattern.match(after)
    return bool(found and _CLAUSE_END.match(after, found.end()))
