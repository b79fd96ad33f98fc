"""Read one QTI item as a question."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from html import escape
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from content import questions
from content.questions import (
    FULL,
    MAX_ANSWERS,
    NOTHING,
    Answer,
    QuestionContent,
    QuestionKind,
    Scoring,
)
from formats.base.xmltree import line_of, parse_decimal, text_of
from formats.quizzes.gift.text import Format
from formats.quizzes.lms_questions import (
    ParsedQuestion,
    QuestionTexts,
    join_texts,
    read_question,
    strip_html,
    unsupported,
)
from formats.quizzes.pictures import PictureFinder
from formats.quizzes.qti.answer_key import (
    MarkingRules,
    comparisons,
    ends_marking,
    feedback_of,
    response_of,
    score_after,
    unclear_key,
)
from formats.quizzes.quiz_file import BrokenQuestion, UnsupportedQuestion

_BLANKS = ("fill_in_multiple_blanks", "multiple_dropdowns")
_CANVAS_TYPES = (
    *("multiple_choice", "true_false", "multiple_answers", "short_answer", "numerical"),
    *("matching", *_BLANKS),
)
_RESPONSES = ("response_lid", "response_str", "response_num", "response_grp", "response_xy")
_MEDIA = ("matimage", "mataudio", "matvideo", "matapplet", "matapplication")
_BOUNDS = {"vargte": "low", "vargt": "low", "varlte": "high", "varlt": "high", "varequal": "exact"}
_GAP = "_____"

Key = tuple[QuestionKind, tuple[Answer, ...]]


def read_item(item: Element, find: PictureFinder) -> ParsedQuestion:
    fields = metadata(item.find("itemmetadata"))
    points = fields.get("points_possible") or fields.get("cc_weighting")
    return read_question(
        line_of(item),
        item.get("title", ""),
        text_of(item, "presentation//mattext"),
        parse_decimal(points or fields.get("qmd_weighting")),
        lambda texts: _Item(item, texts, fields, find).content(),
    )


def metadata(parent: Element | None) -> dict[str, str]:
    fields = parent.findall("qtimetadata/qtimetadatafield") if parent is not None else []
    return {text_of(tag, "fieldlabel").lower(): text_of(tag, "fieldentry") for tag in fields}


def _materials(parent: Element, stop_at: str) -> Iterator[Element]:
    for child in parent:
        if child.tag in ("mattext", "matemtext", "mat_formattedtext", *_MEDIA):
            yield child
        elif child.tag not in (stop_at, "altmaterial"):
            yield from _materials(child, stop_at)


class _Item:
    def __init__(
        self, item: Element, texts: QuestionTexts, fields: dict[str, str], find: PictureFinder
    ) -> None:
        self.item, self.texts, texts.pictures.find = item, texts, find
        self.type = fields.get("question_type", "")
        self.is_essay = "essay" in fields.get("cc_profile", "")
        self.responses = [tag for tag in item.iterfind("presentation//*") if tag.tag in _RESPONSES]
        sizes = {response.get("rcardinality", "Single").lower() for response in self.responses}
        self.rules, self.is_ordered = MarkingRules(item, "multiple" in sizes), "ordered" in sizes
        self.feedback = {tag.get("ident", ""): tag for tag in item.findall("itemfeedback")}
        self.used: set[str] = set()
        self.general: list[str] = []
        # Moodle's rules take over where the item's own have penalties, shares or capitals.
        self.scoring = Scoring.CANVAS

    def content(self) -> QuestionContent:
        kind, answers = self._key()
        is_split = kind == QuestionKind.MATCHING or self.type.startswith(_BLANKS)
        stop_at = "response_lid" if is_split else "response_label"
        text = join_texts(
            *(self._text(part, stop_at) for part in self.item.findall("presentation"))
        )
        if self.type.startswith(_BLANKS):
            blank = text_of(self.responses[0], "material/mattext")
            text = text.replace(f"\\[{blank}\\]", _GAP).replace(f"[{blank}]", _GAP)
        feedback = self._feedback(dict.fromkeys([*self.general, "general_fb"]))
        if any(self._text(self.feedback[name]) for name in self.feedback.keys() - self.used):
            self.texts.warn_lost_feedback()
        return QuestionContent(kind, text, answers, feedback, self.scoring)

    def _key(self) -> Key:
        self._refuse_other_types()
        first, *others = self.responses
        if others or self.type == "matching_question":
            return self._pairs()
        if first.tag == "response_lid":
            labels = self._labels(first)
            if self.type.startswith("fill_in"):  # Canvas accepts every label, and marks the first
                return QuestionKind.SHORT, tuple(
                    Answer(_literal(self._plain(label, is_typed=True)), FULL) for label in labels
                )
            self.texts.keeps_order = first.find("render_choice[@shuffle='No']") is not None
            return self._multiple(labels) if self.rules.takes_several else self._single(labels)
        rewarded = list(self.rules.rewarded())
        if not rewarded:
            raise unclear_key() if self.type else unsupported("essay")
        boxes = {box.get("fibtype", "String").lower() for box in first.iter("render_fib")}
        is_number = first.tag == "response_num" or boxes - {"string"} or "numerical" in self.type
        is_range = any(test.tag.startswith(("vargt", "varlt")) for test in rewarded)
        return self._numeric() if is_number or is_range else self._short()

    def _refuse_other_types(self) -> None:
        name = self.type.removesuffix("_question")
        if name != self.type and name not in _CANVAS_TYPES:
            raise unsupported("description" if name == "text_only" else name.replace("_", " "))
        if self.is_essay or not self.responses:
            raise unsupported("essay" if self.is_essay else "description")
        if self.is_ordered:
            raise unsupported("ordering")
        if other := {response.tag for response in self.responses} & {"response_grp", "response_xy"}:
            raise unsupported(min(other))
        are_items = all(tag.tag == "response_lid" and self._text(tag) for tag in self.responses[1:])
        if len(self.responses) > 1 and (name in _BLANKS or not are_items):
            raise unsupported("gaps")

    def _labels(self, response: Element) -> list[Element]:
        labels = list(response.iter("response_label"))
        if max(len(labels), len(self.responses)) > MAX_ANSWERS:
            raise BrokenQuestion(_("A question may have %(most)d answers.") % {"most": MAX_ANSWERS})
        if len({_name(label) for label in labels}) < max(len(labels), 1):
            raise unclear_key()
        return labels

    def _single(self, labels: list[Element]) -> Key:
        outcomes = [self.rules.run(response_of(_name(label))) for label in labels]
        best = max(outcome.score for outcome in outcomes)
        if best <= 0 or all(outcome.score == best for outcome in outcomes):
            raise unclear_key()
        self.general = [e for e in outcomes[0].feedback if all(e in o.feedback for o in outcomes)]
        credits = [self._percent(self.rules.bounded(outcome.score), best) for outcome in outcomes]
        answers = tuple(
            Answer(self._text(label), credit, self._specific(outcome.feedback))
            for label, credit, outcome in zip(labels, credits, outcomes, strict=True)
        )
        if min(credits) < 0:
            self.scoring = Scoring.MOODLE
        truths = [questions.TRUTH.get(answer.text.lower()) for answer in answers]
        if set(truths) != {True, False} or sorted(a.credit for a in answers) != [NOTHING, FULL]:
            return QuestionKind.SINGLE, answers
        wrong, right = sorted(answers, key=lambda answer: answer.credit)
        is_true = questions.TRUTH[right.text.lower()]
        return QuestionKind.TRUE_FALSE, questions.true_or_false(
            is_true, right.feedback, wrong.feedback
        )

    def _multiple(self, labels: list[Element]) -> Key:
        names, right = list(map(_name, labels)), {text_of(test) for test in self.rules.rewarded()}
        best = self.rules.run(response_of(*right))
        flipped = {name: self.rules.run(response_of(*right ^ {name})) for name in names}
        # Each right choice must be needed for the best score, and no other may raise it.
        is_needed = right <= set(names) and all(flipped[name].score < best.score for name in right)
        if not (right and is_needed) or any(e.score > best.score for e in flipped.values()):
            raise unclear_key()
        nothing = self.rules.run(response_of()).feedback
        self.general = [name for name in nothing if name in best.feedback]
        answers, credits = [], self._shares(names, right)
        for name, label, credit in zip(names, labels, credits, strict=True):
            alone, every = self.rules.run(response_of(name)), self.rules.run(response_of(*names))
            specific = [e for e in alone.feedback if e in every.feedback and e not in nothing]
            answers.append(Answer(self._text(label), credit, self._specific(specific)))
        return QuestionKind.MULTIPLE, tuple(answers)

    def _shares(self, names: list[str], right: set[str]) -> list[Decimal]:
        """The credits of choices that may be ticked together."""
        # Canvas writes rules for all or nothing, but gives partial credit.
        if self.type != "multiple_answers_question":
            if points := self.rules.points_of_each(names, right):
                self.scoring, best = Scoring.MOODLE, sum(points[name] for name in right)
                return [self._percent(points[name], Decimal(best)) for name in names]
            self.texts.warnings.append(
                _("As in Canvas, a partly right answer earns a share. Its own rules differ.")
            )
        return [_share(Decimal(name in right), Decimal(len(right))) for name in names]

    def _percent(self, score: Decimal, best: Decimal) -> Decimal:
        if score < -best:
            self.texts.warnings.append(_("Its penalty was cut to the points that it is worth."))
        return _share(score, best) if score >= 0 else -_share(min(-score, best), best)

    def _short(self) -> Key:
        tests = [e for rule in self.rules.rules for e in comparisons(rule.find("conditionvar"))]
        typed = {text_of(test): test.tag == "varsubstring" for test in tests if text_of(test)}
        if len(typed) > MAX_ANSWERS:
            raise BrokenQuestion(_("A question may have %(most)d answers.") % {"most": MAX_ANSWERS})
        outcomes, other = (
            {text: self.rules.run(response_of(text)) for text in typed},
            self._fallback(),
        )
        best = max((outcome.score for outcome in outcomes.values()), default=NOTHING)
        if best <= 0:
            raise unclear_key()
        self.general = [e for e in other if all(e in o.feedback for o in outcomes.values())]
        answers = [
            Answer(
                f"*{_literal(text)}*" if typed[text] else _literal(text),
                _share(outcome.score, best),
                self._specific(outcome.feedback),
            )
            for text, outcome in outcomes.items()
        ]
        if any(test.get("case", "").lower() == "yes" for test in tests):
            self.scoring = Scoring.MOODLE_CASE
        if if_wrong := self._specific(other):
            answers.append(Answer("*", NOTHING, if_wrong))
        return QuestionKind.SHORT, tuple(answers)

    def _fallback(self) -> list[str]:
        rules = (rule for rule in self.rules.rules if rule.find("conditionvar/other") is not None)
        return [name for rule in rules for name in feedback_of(rule)]

    def _numeric(self) -> Key:
        scored = [rule for rule in self.rules.rules if score_after(rule) > 0]
        best, answers = max(map(score_after, scored)), list[Answer]()
        self.general = ["general_fb"]
        # The first rule that fits counts, so one that gives nothing is an exception to later ones.
        for rule in self.rules.rules[: self.rules.rules.index(scored[-1]) + 1]:
            if spans := self._ranges(rule) if rule in scored else self._excepted(rule):
                credit = _share(score_after(rule), best)
                feedback = self._specific(feedback_of(rule))
                answers += [questions.number_answer(*span, credit, feedback) for span in spans]
        if if_wrong := self._specific(self._fallback()):
            answers.append(
                questions.number_answer(NOTHING, questions.ANY_DISTANCE, NOTHING, if_wrong)
            )
        return QuestionKind.NUMERIC, tuple(answers)

    def _excepted(self, rule: Element) -> list[tuple[Decimal, Decimal]]:
        """The ranges that a rule gives nothing. An open one only says what else is wrong."""
        try:
            return self._ranges(rule) if ends_marking(rule) else []
        except UnsupportedQuestion:
            return []

    def _ranges(self, rule: Element) -> list[tuple[Decimal, Decimal]]:
        """The ranges that a rule accepts, each as its middle and its tolerance."""
        found: dict[str, list[Decimal]] = {"low": [], "high": [], "exact": []}
        tests = list(comparisons(rule.find("conditionvar")))
        for test in tests:
            if test.tag not in _BOUNDS or (value := parse_decimal(text_of(test))) is None:
                raise unclear_key()
            found[_BOUNDS[test.tag]].append(value)
        lows, highs, exact = found.values()
        is_outside = any(test.tag[3:5] in ("gt", "lt") for test in rule.iterfind(".//or/*"))
        is_range = len(lows) == len(highs) <= 1 and lows <= highs and not is_outside
        if not tests or not is_range or rule.find(".//not") is not None:
            raise unclear_key()
        if not exact and any(test.tag in ("vargt", "varlt") for test in tests):
            self.texts.warnings.append(_("The two ends of its range now count as right too."))
        spans = [((a + b) / 2, (b - a) / 2) for a, b in zip(lows, highs, strict=True)]
        return [(value, NOTHING) for value in exact if value not in dict(spans)] + spans

    def _pairs(self) -> Key:
        answers, offered = [], list[str]()
        for response in self.responses:
            labels = self._labels(response)
            given = ({_name(response): frozenset([_name(label)])} for label in labels)
            scores = [self.rules.run(choice).score for choice in given]
            if max(scores) <= 0 or scores.count(max(scores)) > 1:
                raise unclear_key()
            matches = list(map(self._plain, labels))
            if not (item := self._text(response)):
                raise _no_text_error(self.texts)
            answers.append(Answer(item, match=matches[scores.index(max(scores))]))
            offered += matches
        used = {"", *(answer.match for answer in answers)}
        decoys = [Answer("", match=text) for text in dict.fromkeys(offered) if text not in used]
        return QuestionKind.MATCHING, (*answers, *decoys)

    def _text(self, parent: Element, stop_at: str = "response_label") -> str:
        pieces = []
        for material in _materials(parent, stop_at):
            if material.tag == "matimage":
                address = material.get("uri") or f"data:,{material.text}"
                pieces.append(self.texts.convert(Format.HTML, f'<img src="{escape(address)}">'))
            elif material.tag in _MEDIA:
                self.texts.has_other_media = True
            else:
                pieces.append(self.texts.convert(_format(material), text_of(material)))
        return "\n\n".join(filter(None, pieces))

    def _plain(self, label: Element, is_typed: bool = False) -> str:
        """A label as plain text, for what a student types or picks from a list."""
        texts = []
        for material in _materials(label, ""):
            text, is_html = text_of(material), _format(material) == Format.HTML
            self.texts.has_other_media |= material.tag in _MEDIA or (is_html and "<img" in text)
            option = self.texts.option(text) if is_html and not is_typed else text
            texts.append(strip_html(text) if is_html and option == text else option)
        return " ".join(" ".join(texts).split())

    def _feedback(self, names: Iterable[str]) -> str:
        known = [name for name in names if name in self.feedback]
        self.used.update(known)
        return join_texts(*(self._text(self.feedback[name]) for name in known))

    def _specific(self, names: Iterable[str]) -> str:
        return self._feedback(name for name in names if name not in self.general)


def _format(material: Element) -> Format:
    kind = (material.get("texttype") or material.get("type") or "").lower()
    return Format.HTML if "html" in kind else Format.PLAIN if "plain" in kind else Format.MOODLE


def _name(element: Element) -> str:
    return element.get("ident", "").strip()


def _literal(text: str) -> str:
    """Escape a typed answer's stars, which are no wildcards in QTI."""
    return " ".join(text.split()).replace("*", "\\*")


def _share(score: Decimal, best: Decimal) -> Decimal:
    return Decimal(f"{round(max(score, NOTHING) / best * 100, 5).normalize():f}")


def _no_text_error(texts: QuestionTexts) -> Exception:
    if texts.lost_media:
        return UnsupportedQuestion(_("Left out: it depends on pictures, sound or video."))
    return BrokenQuestion(_("An answer has no text."))
