"""Chat spelling to standard spelling: "gmn cara ngitung roas kak" is asked as a book would."""

import re
from functools import lru_cache

from text.sentences import CODE_SPAN
from text.terms import indonesian_root, language_of
from text.wordlists import spellings, words

# A word on its own. One that touches a dot, bracket or operator may be code, and is left alone.
_WORD = re.compile(r"(?<![\w@/=<>+*\\'’-])(?<!\w\.)[^\W\d_]+2?(?![\w(\[@/=<>+*\\'’]|\.\w)")
_STRETCHED = re.compile(r"(\w)\1{2,}|([aiuohk])\2$")
EMOJI = re.compile("[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f\u200d]+")
_LAUGHTER = re.compile(r"(?:wk|kw|ha|he|hi){2,}[wkh]?")
# "min" is the admin at either end of a message, and a function or a minimum anywhere else.
_ADMIN = re.compile(
    r"^\W*min\b(?=,| \w+ \w)|(?<!fungsi)(?<!nilai)(?<!dan)(?<!itu) min(?=[?!. ]*$)", re.I
)
# Here a word only looks like chat spelling: "kasih" is not "beri", nor "gan" a form of address.
_AS_TYPED = re.compile(
    r"\b(?:terima kasih|tf-idf|ad (?:set|copy|group|spend|rank|account)"
    r"|apa itu (?:gan|cr|dl|dr|ga|hr|pd|sma|smp|spa|tar|tf)"
    r"|(?:gan|cr|dl|dr|ga|hr|pd|sma|smp|spa|tar|tf) itu apa)\b",
    re.IGNORECASE,
)
# What a spoken nasal prefix may have replaced: ngitung ← hitung, nulis ← tulis, milih ← pilih.
_NASALS = [("nge", ""), ("ng", ""), ("ng", "k"), ("ng", "h"), ("ny", "s"), ("n", "t"), ("m", "p")]


def normalise(message: str) -> str:
    """Respell a message. Case, numbers, names, negation, code and word order stay."""
    language = language_of(message, default="id")
    shouted = message.isupper()

    def respell(match: re.Match[str]) -> str:
        word = match[0]
        if (not shouted and is_name(match) and word != "Kak") or _is_as_typed(match):
            return word
        standard = standard_spelling(word.lower(), language)
        return word if standard == word.lower() else standard

    parts, start = [], 0
    message = _ADMIN.sub("", message) if language == "id" else message
    for span in CODE_SPAN.finditer(message):
        parts += [_WORD.sub(respell, EMOJI.sub(" ", message[start : span.start()])), span[0]]
        start = span.end()
    parts.append(_WORD.sub(respell, EMOJI.sub(" ", message[start:])))
    text = " ".join("".join(parts).split())
    return re.sub(r"[ ,]+(?=[?,]|[.!](?: |$))|(?<=\?)\?+", "", text).strip(" ,")


def is_name(word: re.Match[str]) -> bool:
    """Whether capitals that no sentence start explains mark a name: SMP, iPhone, Dr. Budi."""
    opens_sentence = word.string[: word.start()].rstrip()[-1:] in ".!?"
    is_title = word.string.startswith(".", word.end()) and word[0].lower() in words("abbreviations")
    rest = word[0][1:] if opens_sentence and not is_title else word[0]
    return rest != rest.lower()


def _is_as_typed(word: re.Match[str]) -> bool:
    nearby = _AS_TYPED.finditer(word.string, max(word.start() - 10, 0), word.end() + 10)
    return any(hit.start() <= word.start() < hit.end() for hit in nearby)


@lru_cache(maxsize=20_000)
def standard_spelling(word: str, language: str) -> str:
    """The written form of a word in small letters, and nothing for a filler."""
    lexicon = spellings(f"chat-{language}")
    unstretched = _STRETCHED.sub(lambda match: match[1] or match[2], word)
    for form in (word, unstretched):
        if form in words("fillers") or _LAUGHTER.fullmatch(form):
            return ""
        if form in lexicon:
            return lexicon[form]
    if language != "id" or not word.isascii():
        return word
    if word.endswith("2"):
        single = word[:-1]
        if single in lexicon and len(single) > 2:
            return lexicon[single]
        return f"{single}-{single}" if len(single) > 3 and indonesian_root(single) else word
    if indonesian_root(word):
        return word
    if unstretched != word and indonesian_root(unstretched):
        return unstretched
    if word.endswith("nya") and word[:-3] in lexicon and len(word) > 5:
        return f"{lexicon[word[:-3]]}nya"
    if word.endswith("ny") and indonesian_root(f"{word}a"):
        return f"{word}a"
    return _spoken_verb(word) or word


def _spoken_verb(word: str) -> str | None:
    """The written form of a Jakarta verb: "ngumpulin" is "mengumpulkan"."""
    stems = [(word[:-2], "kan"), (word, "")] if word.endswith("in") else [(word, "")]
    for base, suffix in stems:
        if len(base) < 5:
            continue
        if suffix and indonesian_root(base):
            return base + suffix
        for prefix, lost in _NASALS:
            root = lost + base.removeprefix(prefix)
            if base.startswith(prefix) and indonesian_root(root) == root:
                return (root if prefix == "nge" or lost == "h" else f"me{base}") + suffix
    return None
