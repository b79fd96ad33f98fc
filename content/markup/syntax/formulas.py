r"""Find formulas: $…$, $$…$$, \(…\), \[…\] and <math>. Prices, cells and variables stay text."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from content.mathml import to_latex

# Without these, the work on a crafted lesson would grow far faster than its length.
MAX_FORMULA_LINES = 60
MAX_MATHML_TAGS = 2000

_FORMULA = re.compile(
    r"""(?<!\$)\$\$(?P<double>(?:\\.|[^\\$`]){1,4000}+)\$\$(?![$\d])
    |(?<!\$)\$(?P<single>(?:\\.|[^\\$`]){1,2000}+)\$(?!\d)
    |\\\((?P<round>(?:\\[^()]|[^\\`]){1,2000}+)\\\)
    |(?<![\w\]])\\\[(?P<square>(?:\\[^\[\]]|[^\\`]){1,4000}+)\\\]""",
    re.VERBOSE | re.DOTALL,
)
_OPENING_OR_ESCAPE = re.compile(r"\$|\\.")
_DISPLAY_ENDS = {"$$": "$$", "\\[": "\\]"}
ENVIRONMENT = r"\{(?:equation|align|eqnarray|gather|multline)\*?\}"
_DISPLAY_START = re.compile(rf"\$\$|\\\[|\\begin{ENVIRONMENT}")
_MATHML = re.compile(
    rf"<math(?:\s[^<>]*)?>(?:[^<]*+<(?!/?math[\s>])){{0,{MAX_MATHML_TAGS}}}+[^<]*+</math>", re.I
)
_IS_TEX = re.compile(r"(?<!\\)\\[a-zA-Z]{2}|[_^]\{")
_VARIABLE = re.compile(r"\{\w+\}(?![_^])")  # the shell's ${name}
_POWER = re.compile(r"[\w)]\^\w")
# What may touch a word: H$_2$O, $n$th, $x$nya.
_ATTACHES = re.compile(r"[_^]|\\[a-zA-Z]")
_SUFFIX = re.compile(r"(?:th|nya)\b")
_OPERATION = re.compile(r"[\w)}!]\s*[-=^_+<>/*×−]\s*[-\w({]")
_WORD = re.compile(r"[^\W\d_]{3}")


def formulas_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("fence", "math_block", _block, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "math_inline", _inline)
    parser.core.ruler.after("block", "math_fences", _math_fences)
    if parser.options["html"]:
        parser.inline.ruler.before("html_inline", "mathml", _mathml)


def formulas_in(reply: str) -> Iterator[re.Match[str]]:
    """The formulas in a reply's paragraph that has no code."""
    position = 0
    while opening := _OPENING_OR_ESCAPE.search(reply, position):
        position = opening.end()
        if found := _formula_at(reply, opening.start(), len(reply), is_lesson=False):
            position = found.end()
            yield found


def _formula_at(text: str, start: int, end: int, is_lesson: bool) -> re.Match[str] | None:
    if not (found := _FORMULA.match(text, start, end)):
        return None
    before, after = text[start - 1 : start], text[found.end() : found.end() + 4]
    match found.lastgroup:
        case "single":
            is_formula = _is_between_dollars(found["single"], before, after)
        case "square":
            is_alone = before in ("", "\n") and after[:1] in ("", "\n")
            is_formula = _is_between_brackets(found["square"], is_alone, is_lesson)
        case _:
            is_formula = bool(re.search(r"[\w\\]", _latex(found)))
    return found if is_formula else None


def _is_between_dollars(latex: str, before: str, after: str) -> bool:
    """Whether it is a formula, unlike "9$/bulan atau 29$", "$A:$C" and "$depan.$belakang"."""
    if latex != latex.strip():
        is_padded = latex[0].isspace() and latex[-1].isspace() and not before.isalnum()
        is_sum = (
            _OPERATION.search(latex) and not _WORD.search(latex) and not re.match(r" \d", after)
        )
        return is_padded and bool(_IS_TEX.search(latex) or _POWER.search(latex) or is_sum)
    if _VARIABLE.match(latex):
        return False
    if latex[0].isdigit() and " " in latex and _WORD.search(latex) and "\\" not in latex:
        return False
    if re.match(r"[\w{(]", after) and not re.match(r"[\w})\]']", latex[-1]):
        return False
    if before.isalnum():
        return bool(_ATTACHES.match(latex))
    if after[:1].isalnum():
        return bool(_ATTACHES.match(latex) or _POWER.search(latex) or _SUFFIX.match(after))
    return True


def _is_between_brackets(latex: str, is_alone: bool, is_lesson: bool) -> bool:
    r"""Whether \[…\] is a formula. It is also how Markdown, and so an import, writes brackets."""
    if _IS_TEX.search(latex):
        return True
    is_padded = latex[0].isspace() and latex[-1].isspace()
    if not _OPERATION.search(latex):
        return is_padded and not is_lesson and bool(re.search(r"\w", latex))
    is_equation = is_alone and bool(re.search("[=^]", latex))
    return is_padded or is_equation or not (is_lesson or _WORD.search(latex))


def _latex(found: re.Match[str]) -> str:
    return found[found.lastindex or 0].strip()


def _inline(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\":
        return False
    if not (found := _formula_at(state.src, state.pos, state.posMax, state.md.options["html"])):
        return False
    if not silent:
        token = state.push("math_inline", "math", 0)
        token.content = _latex(found)
        token.meta["is_display"] = found.lastgroup in ("double", "square")
    state.pos = found.end()
    return True


def _mathml(state: StateInline, silent: bool) -> bool:
    if not (found := _MATHML.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("math_inline", "math", 0)
        try:
            token.content = to_latex(found[0])
        except RecursionError:
            token.type, token.content = "code_inline", found[0]
        token.meta["is_display"] = bool(re.match(r"[^>]*display=\W?block", found[0]))
    state.pos = found.end()
    return True


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opening = state.bMarks[start] + state.tShift[start]
    found = _DISPLAY_START.match(state.src, opening)
    if not found or state.is_code_block(start):
        return False
    closing = _DISPLAY_ENDS.get(found[0], found[0].replace("begin", "end"))
    source = state.getLines(start, min(end, start + MAX_FORMULA_LINES), state.blkIndent, False)
    latex, closed, rest = source.lstrip()[len(found[0]) :].partition(closing)
    if not (closed and latex.strip()) or rest.partition("\n")[0].strip():
        return False
    if closing == "\\]" and not _is_between_brackets(latex, is_alone=True, is_lesson=True):
        return False
    if not silent:
        state.line = start + latex.count("\n") + 1
        token = state.push("math_block", "math", 0)
        has_rows = found[0] not in _DISPLAY_ENDS and "equation" not in found[0]
        token.content = rf"\begin{{align}}{latex}\end{{align}}" if has_rows else latex
        token.map = [start, state.line]
    return True


def _math_fences(state: StateCore) -> None:
    """Read GitHub's ```math as a formula."""
    for token in state.tokens:
        if token.type == "fence" and token.info.strip() == "math":
            token.type, token.tag = "math_block", "math"
