"""Store what was worked out on reading: each question's mark, and what each module asks for.

The marks come from a frozen copy of the rules that gave them, so no result changes.
"""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.db import migrations

POWERS = {
    word: power
    for power, words in [
        (1, "puluh"),
        (2, "ratus hundred"),
        (3, "k rb ribu thousand"),
        (6, "jt juta million"),
        (9, "miliar milyar billion"),
        (12, "triliun trillion"),
    ]
    for word in words.split()
}
NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<money>rp\.?|idr|usd|us\$|[$€£])? ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?[0-9]+(?:[., ][0-9]+)*)"
    r"(?:e(?P<exponent>[-+]?[0-9]{1,2})| ?/ ?(?P<divisor>[1-9][0-9]*))?"
    r"(?:[.,]-+)?(?P<unit>[^0-9]*(?<=m)[23]|[^0-9]*)"
)
NOTATIONS = [
    re.compile(rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{other} ][0-9]{{3}})+)(?:[{mark}]([0-9]+))?")
    for mark, other in [(",", "."), (".", ",")]
]
STAR = re.compile(r"(?<!\\)\*")


def fold(text: str) -> str:
    plain = (
        unicodedata.normalize("NFKC", text).casefold().translate(str.maketrans("‘’“”", "''\"\""))
    )
    return " ".join("".join(c for c in plain if unicodedata.category(c) != "Cf").split())


def squeeze(text: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", fold(text))


def fits(pattern: str, text: str) -> bool:
    first, *others = (squeeze(part.replace("\\*", "*")) for part in STAR.split(pattern))
    if not (others and text.startswith(first)):
        return text == first
    rest = text.removeprefix(first)
    for part in others[:-1]:
        if part not in rest:
            return False
        rest = rest[rest.index(part) + len(part) :]
    return rest.endswith(others[-1])


def numbers(text: str) -> list[Decimal]:
    typed = NUMBER.fullmatch(fold(text).translate(str.maketrans("−–", "--")))
    if len(text) > 100 or not typed:
        return []
    words, scale, values = re.findall(r"%|[^\W\d]+", typed["unit"]), 0, []
    for word in words:
        if word not in POWERS:
            break
        scale += POWERS[word]
    for parts in filter(None, (notation.fullmatch(typed["digits"]) for notation in NOTATIONS)):
        whole, fraction = re.sub("[., ]", "", parts[1]), parts[2] or ""
        if max(len(whole), len(fraction)) <= 20:
            values.append(Decimal(f"0{whole}.{fraction}"))
    if typed["money"] and not scale:
        values = sorted(values)[-1:]
    sign = -1 if "-" in (typed["sign"], typed["late_sign"]) else 1
    exponent, divisor = scale + int(typed["exponent"] or 0), int(typed["divisor"] or 1)
    values = [sign * value.scaleb(exponent) / divisor for value in values]
    return values + [value / 100 for value in values if {"%", "persen", "percent"} & set(words)]


def given_share(item: Any, response: list[str] | None) -> Fraction:
    if not response:
        return Fraction(0)
    kind, rows = item["content"]["kind"], item["content"]["answers"]
    if kind == "matching":
        pairs = [row["match"] for row in rows if row["text"].strip()]
        given = [at and item["matches"][int(at)] for at in response]
        return Fraction(sum(map(str.__eq__, pairs, given)), len(pairs))
    credits = [Fraction(Decimal(row["credit"])) / 100 for row in rows]
    answers = list(zip(rows, credits, strict=True))
    if kind == "short":
        text = squeeze(response[0])
        forms = [form for form in (text, text.removesuffix(".")) if form]
        hits = [
            (row, credit) for row, credit in answers if any(fits(row["text"], f) for f in forms)
        ]
        exact = [credit for row, credit in hits if not STAR.search(row["text"])]
        return max([Fraction(0), *(exact or [credit for _row, credit in hits[:1]])])
    if kind == "numeric":
        values = numbers(response[0])
        near = (
            credit
            for row, credit in answers
            if any(abs(v - Decimal(row["text"])) <= Decimal(row["tolerance"]) for v in values)
        )
        return max([Fraction(0), *near])
    if kind == "multiple":
        right, wrong = sum(c for c in credits if c > 0), sum(c <= 0 for c in credits)
        credits = [c / right if c > 0 else c or Fraction(-1, wrong) for c in credits]
    return max(Fraction(0), Fraction(sum(credits[int(place)] for place in response)))


def store_marks(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("courses", "Attempt").objects
    for pk in list(attempts.exclude(finished_at=None).values_list("pk", flat=True)):
        paper, responses = attempts.values_list("paper", "responses").get(pk=pk)
        shares = {
            str(n): str(given_share(item, responses.get(str(n)))) for n, item in enumerate(paper, 1)
        }
        attempts.filter(pk=pk).update(shares=shares)
    attempts.filter(passed=True, quiz__review__in=["at_once", "when_done"]).update(
        is_key_shown=True
    )


def store_requirements(apps: Any, schema_editor: Any) -> None:
    """Every finished module stays so: its student is excused from whatever they have not done."""

    def rows(model: str) -> Any:
        return apps.get_model("courses", model).objects

    def require(module_id: int, done: Any, **item: int) -> None:
        finished = rows("ModuleProgress").filter(module=module_id).exclude(finished_at=None)
        excused = finished.exclude(user__in=done.values("user")).values_list("pk", flat=True)
        rows("Requirement").create(module_id=module_id, **item).excused.add(*excused)

    lessons = rows("Lesson").filter(kind="lesson").exclude(published=None)
    for pk, module in lessons.values_list("pk", "module"):
        read = rows("LessonProgress").filter(lesson=pk).exclude(finished_at=None)
        require(module, read, lesson_id=pk)
    quizzes = rows("Quiz").filter(is_published=True, is_graded=True, is_required=True)
    for pk, module in quizzes.values_list("pk", "module"):
        require(module, rows("Attempt").filter(quiz=pk, passed=True), quiz_id=pk)


class Migration(migrations.Migration):
    dependencies = [("courses", "0006_remarking")]

    operations = [
        migrations.RunPython(store_marks, migrations.RunPython.noop),
        migrations.RunPython(store_requirements, migrations.RunPython.noop),
    ]
