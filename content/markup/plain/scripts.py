"""Superscripts and subscripts as text: 10⁶ and H₂O, or 10^(1,5) where Unicode has no form."""

import re

_RAISED = dict(
    zip(
        "0123456789+-−–=()abcdefghijklmnoprstuvwxyzT",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ",
        strict=True,
    )
)
_LOWERED = dict(
    zip("0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_SPACED_SIGN = re.compile(r" ?([-+−=]) ?")
# A word stays in ordinary letters, so that it can be searched for.
_WORD = re.compile(r"[^\W\d_]{3}")
# These mean the same on the line: ®, *, [1].
_NEEDS_NO_PLACE = re.compile(r"[®©™°*†‡′″']*|\[.*\]")


def superscript(text: str) -> str:
    return _script(text.replace("∘", "°"), _RAISED, "^")


def subscript(text: str) -> str:
    return _script(text, _LOWERED, "_")


def _script(text: str, forms: dict[str, str], sign: str) -> str:
    core = text.strip()
    if _NEEDS_NO_PLACE.fullmatch(core):
        return text
    tight = _SPACED_SIGN.sub(r"\1", core)
    has_form = forms.keys() >= set(tight) and not _WORD.search(tight)
    return text.replace(core, "".join(forms[c] for c in tight) if has_form else f"{sign}({core})")
