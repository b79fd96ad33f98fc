"""Read what stands between a question's braces."""

import re
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from content import questions
from content.questions import FULL, MAX_ANSWERS, NOTHING, Answer, QuestionKind
from formats.quizzes.gift.text import TextReader, mask_of, unmask
from formats.quizzes.quiz_file import BrokenQuestion, QuizLocale

_TRUTH = {"t": True, "f": False, **questions.TRUTH}
_WEIGHT = re.compile(r"% ?([-–−]?\d{1,3}(?:[.,]\d{0,20})?) ?%")
# A word processor turns the arrow into one of the others.
_ARROW = re.compile(r"-{1,2}>|[–—]>|[→\uf0e0]")
_INNER_EQUALS = re.compile(r"(?<=\S)=|=(?=[\s=]|$)")
_RANGE = re.compile(r"\.{2,3}|…")
_NUMBER = re.compile(r"[-+]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:e[-+]?\d\d?)?", re.I)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([., ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
_ONE_GROUP = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class _Row:
    mark: str
    weight: Decimal | None
    text: str
    # None without a “#”.
    feedback: str | None

    @property
    def credit(self) -> Decimal:
        if self.weight is not None:
            return self.weight
        return NOTHING if self.mark == "~" else FULL


@dataclass
class AnswerReader:
    texts: TextReader
    locale: QuizLocale

    def read(self, source: str) -> tuple[QuestionKind, tuple[Answer, ...]]:
        """Parse a question's kind and answers, trying the kinds in Moodle's order."""
        if source.lstrip().startswith("#"):
            return QuestionKind.NUMERIC, tuple(map(self._numeric, self._rows(source.lstrip()[1:])))
        verdict, if_wrong, if_right = [*source.split("#", 2), "", ""][:3]
        if (is_true := _TRUTH.get(verdict.strip().lower())) is not None:
            feedback = map(self.texts.markdown, [if_right, if_wrong])
            return QuestionKind.TRUE_FALSE, questions.true_or_false(is_true, *feedback)
        rows = self._rows(source)
        if any(row.mark == "~" for row in rows):
            return self._choice(rows)
        if _are_pairs(rows):
            return QuestionKind.MATCHING, tuple(map(self._pair, rows))
        return QuestionKind.SHORT, tuple(map(self._short, rows))

    def _rows(self, source: str) -> list[_Row]:
        first, *rest = re.split("([=~])", self._keep_inner_equals(source))
        pieces = [("", first)] * bool(first.strip()) + list(zip(rest[::2], rest[1::2], strict=True))
        if len(pieces) > MAX_ANSWERS:
            raise BrokenQuestion(_("A question may have %(most)d answers.") % {"most": MAX_ANSWERS})
        # In a choice, Moodle takes an answer without a mark for a wrong one.
        unmarked = "~" if "~" in rest else "="
        return [_row(mark or unmarked, text.strip()) for mark, text in pieces]

    def _keep_inner_equals(self, source: str) -> str:
        """With one answer a line, mask the “=” of “2 + 2 = 4” so that it starts no new answer."""
        first, *lines = [line.strip() for line in source.split("\n")]
        starts = [line for line in [first, *lines] if line.startswith(("=", "~"))]
        is_a_list = len(starts) > bool(first) and not any("~" in line[1:] for line in starts)
        is_alone = not starts and "~" not in source and "#" in source.partition("=")[0]
        if not (is_a_list or is_alone):
            return source
        kept = [line[:1] + _INNER_EQUALS.sub(mask_of("="), line)[1:] for line in [first, *lines]]
        if kept != [first, *lines]:
            self.texts.warnings.append(
                _("An “=” inside an answer was read as text. Moodle needs “\\=”.")
            )
        return "\n".join(kept)

    def _choice(self, rows: list[_Row]) -> tuple[QuestionKind, tuple[Answer, ...]]:
        right = sum(row.mark == "=" and row.credit == FULL for row in rows)
        if right > 1:
            self.texts.warnings.append(
                _(
                    "Several choices start with “=”, so any one of them earns full marks. To ask "
                    "for all of them, give each a share, like “~%(share)s”."
                )
                % {"share": "%50%"}
            )
        answers = tuple(
            Answer(self.texts.markdown(row.text), row.credit, self._feedback(row)) for row in rows
        )
        return QuestionKind.SINGLE if right else QuestionKind.MULTIPLE, answers

    def _pair(self, row: _Row) -> Answer:
        # A pair has no feedback, so that “C#” is a match.
        source = row.text if row.feedback is None else f"{row.text}#{row.feedback}"
        arrow = re.search("-{1,2}>", source) or _ARROW.search(source)
        if not arrow:
            problem = _("“%(text)s” has no “->” between the item and its match.")
            raise BrokenQuestion(problem % {"text": unmask(source)[:80]})
        item, match = source[: arrow.start()], source[arrow.end() :]
        if re.search(r"\S\s*#\s*\S", match):
            self.texts.warnings.append(
                _("A pair has no feedback: students see what follows its “#”.")
            )
        return Answer(self.texts.markdown(item), match=self.texts.option(self.texts.literal(match)))

    def _short(self, row: _Row) -> Answer:
        return Answer(self.texts.literal(row.text), max(row.credit, NOTHING), self._feedback(row))

    def _numeric(self, row: _Row) -> Answer:
        text, credit = self.texts.literal(row.text), max(row.credit, NOTHING)
        if text == "*" or (row.mark == "~" and not text):
            value, tolerance = NOTHING, questions.ANY_DISTANCE
        elif len(ends := _RANGE.split(text, 1)) == 2:
            low, high = sorted(map(self._number, ends))
            value, tolerance = (low + high) / 2, (high - low) / 2
        else:
            middle, _colon, margin = text.replace("±", ":").partition(":")
            value, tolerance = self._number(middle), self._number(margin or "0")
        return questions.number_answer(value, tolerance, credit, self._feedback(row))

    def _number(self, text: str) -> Decimal:
        text = re.sub("^[–−]", "-", text.strip())
        if _ONE_GROUP.fullmatch(text):
            self._check_separator(text)
        elif grouped := _GROUPED.fullmatch(text):
            text = text.replace(grouped[1], "")
        if not _NUMBER.fullmatch(digits := text.replace(",", ".")):
            raise BrokenQuestion(_("“%(text)s” is not a number.") % {"text": text[:80]})
        return Decimal(digits)

    def _check_separator(self, text: str) -> None:
        """Refuse “1,500”, and warn of “1.500”, by which an Indonesian author may mean thousands."""
        forms = {"text": text, "whole": re.sub("[.,]", "", text), "part": text.replace(",", ".")}
        if "," in text:
            problem = _("“%(text)s” can be read in two ways. Write %(whole)s or %(part)s.")
            raise BrokenQuestion(problem % forms)
        if self.locale.language == "id":
            warning = _("“%(text)s” was read as a decimal. For thousands, write %(whole)s.")
            self.texts.warnings.append(warning % forms)

    def _feedback(self, row: _Row) -> str:
        # “C#” and “Pakai #kopi” were hardly meant as feedback, unlike “Ya#Benar” and “Ya # Benar”.
        is_tag = row.text.endswith(" ") and re.match(r"\w+(?: +#|$)", row.feedback or "")
        if (row.feedback == "" and row.text[-1:].isalnum()) or is_tag:
            warning = _("In “%(answer)s”, the “#” starts feedback. To show it, write “\\#”.")
            written = unmask(f"{row.text}#{row.feedback}")[:60]
            self.texts.warnings.append(warning % {"answer": written})
        return self.texts.markdown(row.feedback or "")


def _row(mark: str, source: str) -> _Row:
    weight = None
    if found := _WEIGHT.match(source):
        weight = Decimal(re.sub("[–−]", "-", found[1]).replace(",", "."))
        source = source[found.end() :]
    text, has_feedback, feedback = source.partition("#")
    return _Row(mark, weight, text, feedback if has_feedback else None)


def _are_pairs(rows: list[_Row]) -> bool:
    """Whether rows are matching pairs. A lone “=$this->name”, or an arrow in feedback, is not."""
    if len(rows) < 2:
        return False
    typed = any("->" in row.text for row in rows)
    return typed or all(_ARROW.search(row.text) for row in rows)
