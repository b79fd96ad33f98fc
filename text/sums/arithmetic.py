"""Parse and work out arithmetic in exact decimals. Nothing in an expression is ever run."""

import ast
import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal, DecimalException, Overflow, localcontext

from text.numbers import digit_readings, format_number, read_number

LONGEST_EXPRESSION = 300
DEEPEST = 12
LARGEST_EXPONENT = 1000
MOST_DIGITS = 30
# A result with more decimals than the first is rounded: to two, or below 1 to this many digits.
EXACT_DECIMALS, ROUNDED_DIGITS = 8, 4

_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", ":": "/", "−": "-", "²": "^2", "³": "^3"})
_TIMES = re.compile(r"(?<=[\d)%])\s*x\s*(?=[\d(])|(?<=[\w)%]) x (?=[\w(])", re.IGNORECASE)
# The hyphen of a doubled word, as in "rata-rata", is no minus.
_DOUBLED = re.compile(r"\b([^\W\d]{2,})-\1\b", re.IGNORECASE)
_OPERATOR = re.compile(r"(\bsqrt(?=\s*\()|[-+*/^()])")
_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_NODES = (ast.BinOp, ast.UnaryOp, ast.UAdd, ast.USub, ast.Name, ast.Load, *_OPERATIONS)
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class BadSum(ValueError):
    """An expression can't be worked out. The message tells a model why."""


@dataclass(frozen=True)
class Amount:
    # 0.4 for 40%.
    value: Decimal
    is_percent: bool = False

    def write(self, language: str) -> str:
        value = self.value * 100 if self.is_percent else self.value
        return format_number(_without_zeros(value), language) + "%" * self.is_percent


@dataclass(frozen=True)
class Expression:
    """Operators over operands, which are numbers or names as they were written."""

    tree: ast.expr
    operands: tuple[str, ...]

    def write(self, operands: Sequence[str]) -> str:
        text = ast.unparse(self.tree).replace(" ** ", "^")
        text = text.translate(str.maketrans("*/-", "×÷−"))
        return re.sub(r"_(\d+)", lambda name: operands[int(name[1])], text)

    def working(self, amounts: Sequence[Amount], language: str, as_percent: bool = False) -> str:
        """The sum and its result, as in "600 ÷ 40.000 = 0,015". Raises `BadSum`."""
        try:
            with localcontext(Context(prec=3 * MOST_DIGITS, Emax=MOST_DIGITS, Emin=-MOST_DIGITS)):
                # Fewer digits than were carried, so that 1 / 3 * 3 is 1.
                exact = Context(prec=2 * MOST_DIGITS).plus(_value(self.tree, amounts))
                shown = _rounded(exact * 100) / 100 if as_percent else _rounded(exact)
                result = Amount(shown, as_percent).write(language)
                written = self.write([amount.write(language) for amount in amounts])
        except Overflow:
            raise BadSum(f"A result has over {MOST_DIGITS} digits.") from None
        except DecimalException:
            raise BadSum("It has no value, as for the root of a negative number.") from None
        return f"{written} {'=' if shown == exact else '≈'} {result}"


def parse_expression(text: str) -> Expression:
    """Parse + - * / ^, brackets and sqrt(). Raises `BadSum`."""
    if len(text) > LONGEST_EXPRESSION:
        raise BadSum(f"The expression is over {LONGEST_EXPRESSION} characters long.")
    text = _TIMES.sub("*", text.replace("**", "^").replace("√", "sqrt").translate(_SIGNS))
    operands: list[str] = []
    source = []
    for place, part in enumerate(_OPERATOR.split(_DOUBLED.sub(r"\1", text))):
        if place % 2:
            source.append(part.replace("^", "**"))
        elif part.strip():
            source.append(f"_{len(operands)}")
            operands.append(" ".join(part.split()))
    depths = (source[:end].count("(") - source[:end].count(")") for end in range(len(source) + 1))
    if max(depths) > DEEPEST:
        raise BadSum(f"Brackets are nested over {DEEPEST} deep.")
    try:
        tree = ast.parse(" ".join(source), mode="eval").body
    except SyntaxError:
        tree = None
    if tree is None or not _is_arithmetic(tree, source.count("sqrt")):
        raise BadSum("Use only numbers, + - * / ^, matching brackets and sqrt().")
    return Expression(tree, tuple(operands))


def read_amount(text: str, language: str) -> Amount:
    """Read a number with no unit that can mean only one thing. Raises `BadSum`.

    `language` is its writer's, or empty if that says nothing of how they write numbers.
    """
    number = read_number(text, language or "en")
    if number is None or number.unit:
        raise BadSum(f"“{text[:40]}” is not a number. Leave out names and units.")
    value, largest = number.readings[0], max(number.readings)
    if len(number.readings) > 1:
        # Nobody writes one and a half as "1.500".
        is_grouped = largest % 10 == 0 or (language and value == largest)
        if number.scale or number.is_percent or not is_grouped:
            raise BadSum(f"“{text}” is ambiguous. Write {largest} or {min(number.readings)}0.")
        value = largest
    return Amount(value.scaleb(number.scale - 2 * number.is_percent), number.is_percent)


def states_result(text: str, working: str) -> bool:
    """Whether a text gives a working's result: in any notation, rounded, scaled or in percent."""
    results = digit_readings(NUMBER.findall(working)[-1])
    said = (value for digits in NUMBER.findall(text) for value in digit_readings(digits))
    return any(
        _is_rounded_from(value, result.scaleb(power))
        for value in said
        for power in ((0, 2, -3, -6, -9) if value > 1 else (0,))
        for result in results
    )


def _is_rounded_from(value: Decimal, exact: Decimal) -> bool:
    last_digit = Decimal(1).scaleb(int(value.normalize().as_tuple().exponent))
    return abs(value - exact) <= min(last_digit / 2, exact / 50)


def _is_arithmetic(tree: ast.expr, roots: int) -> bool:
    others = [node for node in ast.walk(tree) if not isinstance(node, _NODES)]
    return len(others) == roots and all(
        isinstance(node, ast.Call) and ast.unparse(node.func) == "sqrt" and len(node.args) == 1
        for node in others
    )


def _value(node: ast.expr, amounts: Sequence[Amount]) -> Decimal:
    if isinstance(node, ast.Name):
        return +amounts[int(node.id[1:])].value
    if isinstance(node, ast.Call):
        return _value(node.args[0], amounts).sqrt()
    if isinstance(node, ast.UnaryOp):
        return _value(node.operand, amounts) * (-1 if isinstance(node.op, ast.USub) else 1)
    assert isinstance(node, ast.BinOp)
    left, right = _value(node.left, amounts), _value(node.right, amounts)
    match node.op:
        case ast.Div() | ast.Pow() if not (right if isinstance(node.op, ast.Div) else left):
            raise BadSum("It divides by zero, or raises zero to a power.")
        case ast.Pow() if abs(right) > LARGEST_EXPONENT:
            raise BadSum(f"An exponent is over {LARGEST_EXPONENT}.")
        case ast.Add() | ast.Sub() if abs(left) > 1 and _is_percent(node.right, amounts):
            if not _is_percent(node.left, amounts):
                raise BadSum("A percentage of what? For 200 less 15%, write 200 * (1 - 15%).")
    return _OPERATIONS[type(node.op)](left, right)


def _is_percent(node: ast.expr, amounts: Sequence[Amount]) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_percent(node.left, amounts) and _is_percent(node.right, amounts)
    return isinstance(node, ast.Name) and amounts[int(node.id[1:])].is_percent


def _rounded(value: Decimal) -> Decimal:
    if value == round(value, EXACT_DECIMALS):
        return value
    decimals = ROUNDED_DIGITS + max(-value.adjusted() - 1, 0) if abs(value) < 1 else 2
    return value.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)


def _without_zeros(value: Decimal) -> Decimal:
    return Decimal(f"{value.normalize():f}") if value else Decimal(0)
