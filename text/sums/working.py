"""Put a student's figures into a lesson's formula, but only where nothing is left to guess.

Each figure must be named by the words beside it, in just one way, and each word near a figure or
the question must be accounted for. So "biaya produksi" is never taken for "biaya iklan".
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import dropwhile, groupby, pairwise, permutations, product

from text.numbers import changes_value
from text.sums.arithmetic import Amount, BadSum, read_amount
from text.sums.figures import Figure, Token, Word, words_of
from text.sums.formulas import Formula
from text.sums.operands import Kind, Operand, is_price, keys_of

MOST_FIGURES = 5
MOST_TOKENS = 80
MOST_LABEL_WORDS = 12

_QUOTIENT = re.compile(r"[\w ]+ ÷ [\w ]+(?: × 100%?)?")

# A phrase's words before its first figure, between each two and after the last, and its figures.
_Phrase = tuple[list[list[Word]], list[Figure]]


def places_of(name: str, tokens: Sequence[Token]) -> list[range]:
    """Where a message has a name. "Konversi" will do for "tingkat konversi"."""
    every = [word for word in words_of(name) if not word.is_filler]
    wanted = [word for word in every if "=rate" not in word.keys]
    kept = [(n, token) for n, token in enumerate(tokens) if not _is_filler(token)]
    places = []
    for start in range(len(kept) - len(wanted) + 1) if wanted else ():
        run = kept[start : start + len(wanted)]
        pairs = zip(run, wanted, strict=True)
        if all(isinstance(said, Word) and said.keys & word.keys for (_, said), word in pairs):
            first = run[0][0]
            has_rate = first > 0 and len(wanted) < len(every) and _is_rate(tokens[first - 1])
            places.append(range(first - has_rate, run[-1][0] + 1))
    return places


def is_label(place: range, tokens: Sequence[Token]) -> bool:
    """Whether a figure follows a name, which is then given and not asked for."""
    after = (token for token in tokens[place.stop :] if not (_is_filler(token) or _is_rate(token)))
    return isinstance(next(after, None), Figure)


def is_near_question(place: range, tokens: Sequence[Token]) -> bool:
    return any(map(_asks, tokens[max(place.start - 3, 0) : place.stop + 3]))


def work_out(formula: Formula, place: range, tokens: Sequence[Token], language: str) -> str | None:
    """The working for a message that asks for the formula at `place`. None if in any doubt."""
    if len(tokens) <= MOST_TOKENS and not is_label(place, tokens):
        with suppress(BadSum):
            return _work_out(formula, place, tokens, language)
    return None


def _work_out(formula: Formula, place: range, tokens: Sequence[Token], language: str) -> str | None:
    expression = formula.expression
    written = expression.write(expression.operands).casefold()
    names = {name.casefold(): name for name in expression.operands if name[0].isalpha()}
    constants = {c: read_amount(c, "") for c in expression.operands if not c[0].isalpha()}
    operands = {
        key: Operand.of(name, is_share=bool(re.search(rf"\(1 [−+] {re.escape(key)}\)", written)))
        for key, name in names.items()
    }
    as_percent = "100%" in constants
    is_rate = as_percent or "100" in constants or any(map(_is_rate, words_of(formula.name)))
    phrases = _phrases(tokens, place, list(operands.values()), is_rate)
    if phrases is None or not all(operand.is_plain for operand in operands.values()):
        return None
    if _asks_for_money(tokens) and (is_rate or _is_ratio(written, operands)):
        return None
    if _is_taken_back(tokens, place, list(operands.values())):
        return None
    figures = [figure for _gaps, found in phrases for figure in found]
    if not len(figures) == len(operands) <= MOST_FIGURES:
        return None
    amounts = [read_amount(figure.text, language) for figure in figures]
    fitting = [
        order
        for order in permutations(operands)
        if _fits(phrases, zip((operands[key] for key in order), amounts, strict=True))
    ]
    if len(fitting) != 1:
        return None
    kinds = [operands[key].kind for key in fitting[0]]
    # Beside a plain 100, a formula may want 15 for 15%.
    if not _units_agree(kinds, figures, amounts) or ("100" in constants and Kind.RATE in kinds):
        return None
    if _lacks_scale([operands[key] for key in fitting[0]], figures, amounts, written):
        return None
    given = dict(zip(fitting[0], amounts, strict=True))
    values = [constants.get(name) or given[name.casefold()] for name in expression.operands]
    # More clicks than views: the two were mixed up.
    is_share = is_rate and set(kinds) == {Kind.COUNT} and _QUOTIENT.fullmatch(written)
    if is_share and values[0].value > values[1].value:
        return None
    return expression.working(values, language, as_percent)


def _phrases(
    tokens: Sequence[Token], place: range, operands: Sequence[Operand], is_rate: bool
) -> list[_Phrase] | None:
    """Cut the message into phrases with figures. None if it asks or says something more."""
    own = keys_of([word for operand in operands for word in operand.words])
    # As in "berapa persen" and "berapa unit".
    answer_units = frozenset({"=rate"}) if is_rate else own & {"=item"}
    phrases: list[_Phrase] = []
    for is_break, group in groupby(enumerate(tokens), lambda pair: _is_break(pair[1], own)):
        clause = [] if is_break else list(group)
        words = [token for _, token in clause if isinstance(token, Word)]
        is_asking = any(n in place for n, _ in clause) or any(w.has_role("asks") for w in words)
        if not is_asking and len(words) == len(clause):
            # An opening may say anything. After a figure, an aside may qualify it.
            qualifies = phrases and clause and clause[0][0] < place.start
            if any(_bears_on_figures(w) or (qualifies and not w.is_filler) for w in words):
                return None
            continue
        for is_question, run in groupby(clause, lambda pair: pair[0] in place or _asks(pair[1])):
            said = [t for _, t in run if t and not (_is_filler(t) and not _has_key(t, own))]
            if is_question:
                continue
            if any(isinstance(token, Figure) for token in said):
                phrases.append(_split_at_figures(said))
            elif not all(_has_key(token, answer_units) for token in said):
                return None
    return phrases


def _asks_for_money(tokens: Sequence[Token]) -> bool:
    """Whether a currency is named that is no figure's, as in "BEP berapa rupiah"."""
    return any(
        isinstance(token, Word) and token.has_role("currency") and not isinstance(before, Figure)
        for before, token in pairwise(tokens)
    )


def _is_ratio(written: str, operands: Mapping[str, Operand]) -> bool:
    """Whether a formula divides by money, and so gives none."""
    return any(f"÷ {key}" in written and o.kind is Kind.MONEY for key, o in operands.items())


def _is_taken_back(tokens: Sequence[Token], place: range, operands: Sequence[Operand]) -> bool:
    """Whether what follows the question and all figures opens with "but", or is about a figure."""
    figures = (n for n, token in enumerate(tokens) if isinstance(token, Figure))
    rest = tokens[max([place.stop, *figures]) :]
    heads = frozenset(key for operand in operands for key in operand.head if key.startswith("="))
    asides = dropwhile(lambda token: not _is_break(token, frozenset()), rest)
    words = (token for token in asides if isinstance(token, Word))
    return any(word.has_role("contrasts") or word.keys & heads for word in words)


def _split_at_figures(said: Sequence[Figure | Word]) -> _Phrase:
    gaps: list[list[Word]] = [[]]
    for token in said:
        if isinstance(token, Figure):
            gaps.append([])
        else:
            gaps[-1].append(token)
    return gaps, [token for token in said if isinstance(token, Figure)]


def _fits(phrases: Sequence[_Phrase], assigned: Iterator[tuple[Operand, Amount]]) -> bool:
    """Whether the words between figures can be shared out so that each figure is its operand's."""
    for gaps, figures in phrases:
        wanted = [(figure, *next(assigned)) for figure in figures]
        if not any(
            all(
                all(map(operand.allows, label)) and operand.takes(figure, amount, label)
                for label, (figure, operand, amount) in zip(labels, wanted, strict=True)
            )
            for labels in _labellings(gaps)
        ):
            return False
    return True


def _labellings(gaps: Sequence[list[Word]]) -> Iterator[list[list[Word]]]:
    if sum(map(len, gaps)) <= MOST_LABEL_WORDS:
        for inner in product(*(range(len(gap) + 1) for gap in gaps[1:-1])):
            cuts = [0, *inner, len(gaps[-1])]
            yield [gaps[n][cuts[n] :] + gaps[n + 1][: cuts[n + 1]] for n in range(len(gaps) - 1)]


def _units_agree(kinds: list[Kind], figures: list[Figure], amounts: list[Amount]) -> bool:
    """Whether all the money is in one currency, and no "rb" or "%" seems to have been left off."""
    every = list(zip(kinds, figures, amounts, strict=True))
    currencies = {figure.currency for figure in figures if figure.currency}
    currencies |= {"rp" for k, f, _ in every if k is Kind.MONEY and re.search("[rj]", f.text)}
    unsure = [(f, a) for kind, f, a in every if kind in (Kind.MONEY, Kind.ACRONYM)]
    bare = [a.value for f, a in unsure if not (is_price(f, a) or a.is_percent)]
    is_mixed = len(bare) < len(unsure) and any(f.is_scaled or f.currency == "rp" for f, _ in unsure)
    lacks_sign = Kind.ACRONYM in kinds and (len(set(kinds)) > 1 or len(bare) < len(unsure))
    has_fraction = any(value % 1 for value in bare)
    return len(currencies) < 2 and not (bare and (is_mixed or lacks_sign or has_fraction))


def _lacks_scale(
    operands: list[Operand], figures: list[Figure], amounts: list[Amount], written: str
) -> bool:
    """Whether a small bare number stands beside a large amount that may be of the same kind."""
    every = list(zip(operands, figures, amounts, strict=True))
    small = [o for o, f, a in every if not (is_price(f, a) or a.is_percent or o.is_counted)]
    large = [operand for operand, figure, _ in every if figure.is_scaled or figure.currency == "rp"]
    may_be_alike = re.search("[−+]", written) or any(o.kind is Kind.COUNT for o in large)
    return bool(small and large and may_be_alike)


def _bears_on_figures(word: Word) -> bool:
    is_number = any(changes_value(form) or not form.isalpha() for form in word.forms if form)
    return is_number or word.has_role("unit") or "=per" in word.keys


def _is_break(token: Token, own: frozenset[str]) -> bool:
    return token is None or (
        isinstance(token, Word) and token.has_role("joins") and not _has_key(token, own)
    )


def _is_filler(token: Token) -> bool:
    is_idle = isinstance(token, Word) and token.is_filler and not token.has_role("joins")
    return is_idle and not _asks(token)


def _asks(token: Token) -> bool:
    return isinstance(token, Word) and token.has_role("asks")


def _is_rate(token: Token) -> bool:
    return _has_key(token, frozenset({"=rate"}))


def _has_key(token: Token, keys: frozenset[str]) -> bool:
    return isinstance(token, Word) and bool(token.keys & keys)
