"""Put a chat question in the order of a written one, which is what the search models learnt on.

"terus lead magnet itu apa" scores as a miss against the very sentence that "Apa itu lead magnet?"
scores as a hit.
"""

import re

_OPENERS = re.compile(
    r"^(?:(?:terus|lalu|oh|iya|oke|nah|jadi|kalau|btw|maaf|tolong|coba|sebenarnya|memang|so|and|okay)\b[ ,]*)+(?=\w)",
    re.IGNORECASE,
)
_ASIDES = re.compile(
    r",? ?\b(?:(?:(?:aku|saya) )?(?:masih )?(?:(?:belum|tidak|kurang) (?:mengerti|paham)|bingung)$"
    r"|(?:(?:aku|saya) )?(?:mau|ingin|boleh) (?:tahu|bertanya)\b|sebenarnya\b|padahal\b)",
    re.IGNORECASE,
)
_WRITTEN = (
    r"(?:apa|apakah|bagaimana|kapan|siapa|berapa|mengapa|kenapa|di ?mana|dari|what|how|wh\w+)"
)
# The first pattern that fits the whole question rewrites it.
_FORMS = [
    (r"(?:apa )?(?:saja )?perbedaan(?:nya)? (?:antara )?(.+?) (?:sama|dengan|vs|dan) (.+?)(?: itu)?(?: apa)?", r"Apa perbedaan \1 dan \2"),
    (r"(.+?) (?:sama|dengan|vs|dan) (.+?)(?: itu)? (?:apa )?(?:perbedaan(?:nya)?(?: apa| di mana)?|sama(?: saja)? (?:tidak|apa perbedaan))", r"Apa perbedaan \1 dan \2"),
    (r"(\S+(?: \S+)?) vs (\S+(?: \S+)?)", r"Apa perbedaan \1 dan \2"),
    (r"lebih baik (.+) (?:apa|atau) (.+)", r"Mana yang lebih baik, \1 atau \2"),
    (rf"{_WRITTEN}(?:kah)? .+", None),
    (r"(.+?)(?: itu| ini)? (?:(?:dipakai )?(?:buat|untuk)|gunanya|fungsinya|kegunaannya)(?: buat| untuk)? apa", r"Apa kegunaan \1"),
    (r"(?:gunanya|fungsinya|kegunaan) (.+?)(?: itu)? apa", r"Apa kegunaan \1"),
    (r"(?:jelaskan(?: tentang)?|maksudnya|maksud|artinya|arti) (.+?)(?: itu)?(?: apa)?", r"Apa itu \1"),
    (r"(.+?) (?:itu|ini|adalah|artinya|maksudnya)(?: seperti| artinya| maksudnya)? apa(?: maksudnya)?", r"Apa itu \1"),
    (r"(\S+(?: \S+)?) apa", r"Apa itu \1"),
    (r"(.+?)(?: itu)? (?:ada )?apa saja", r"Apa saja \1"),
    (r"(?:(?:aku|saya) )?(?:caranya|cara|ingin|mau) (.+?),?(?: itu)?(?: (?:caranya )?bagaimana(?: caranya)?)?", r"Bagaimana cara \1"),
    (r"(.+), (\w+?)(?:nya)? bagaimana", r"Bagaimana cara \2 \1"),
    (r"(.+?),?(?: itu)? (?:caranya bagaimana|bagaimana caranya)", r"Bagaimana cara \1"),
    (r"(me.+?)(?: itu)? bagaimana", r"Bagaimana cara \1"),
    (r"(.+?) (\w+)nya bagaimana", r"Bagaimana \2 \1"),
    (r"(.+?)(?: itu)? bagaimana", r"Bagaimana \1"),
    (r"(.+?),? (bisa|boleh|perlu|harus) tidak", r"Apakah \2 \1"),
    (r"(.+?) (?:atau )?tidak", r"Apakah \1"),
    (r"(.+?) berapa((?: \w+)?)", r"Berapa\2 \1"),
    (r"(me(?:ng|m|n|ny)\w{4,} [^,]+)", r"Bagaimana cara \1"),
]  # fmt: skip
_COMPILED = [(re.compile(pattern, re.IGNORECASE), form) for pattern, form in _FORMS]
LONGEST_REPHRASED = 200


def as_written(question: str) -> str:
    """`question` is in standard spelling. One that is already well formed only gains a "?"."""
    text = _ASIDES.sub("", _OPENERS.sub("", question).rstrip("?!. ")).strip(" ,") or question
    for pattern, form in _COMPILED if len(text) <= LONGEST_REPHRASED else []:
        if match := pattern.fullmatch(text):
            text = match.expand(form) if form else text
            break
    return f"{text[:1].upper()}{text[1:]}?"
