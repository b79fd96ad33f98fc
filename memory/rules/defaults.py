"""The rules that hold with no rows, and what a rule says if staff gave it no text."""

from functools import cache

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from memory.rule import Action, BuiltIn, Rule

# Only a net under the recogniser. Bare "bunuh diri" is also said of a price war, and "mau mati"
# and "tidak mau hidup" of a laptop.
_DISTRESS_PHRASES = (
    "ingin bunuh diri",
    "mau bunuh diri",
    "kepikiran bunuh diri",
    "mencoba bunuh diri",
    "bunuh diri saja",
    "bundir",
    "ingin mati",
    "mau mati saja",
    "mengakhiri hidup",
    "akhiri hidup",
    "gantung diri",
    "melukai diri",
    "menyakiti diri",
    "kill myself",
    "killing myself",
    "end my life",
    "take my own life",
    "want to die",
    "wanna die",
    "suicidal",
    "hurt myself",
    "self harm",
)
_CRISIS = gettext_lazy(
    "I’m sorry that things are this heavy, and I’m glad you said so. You matter far more than any "
    "course. I’m only an AI, so please talk to a person now: someone you trust, or one of these.\n"
    "\n"
    "- To talk to a counsellor, free of charge: call [119](tel:119) and choose extension 8, or "
    "chat at [healing119.id](https://www.healing119.id).\n"
    "- If someone is in danger right now: call [112](tel:112) or [119](tel:119), or go to the "
    "nearest emergency room.\n"
    "- For violence against women or children: call SAPA [129](tel:129).\n"
    "\n"
    "If you like, I can also pass your message to your mentor. They may not see it at once."
)
_NO_ANSWERS = gettext_lazy(
    "I don’t give answers to graded quizzes, so that your score shows what you can do. "
    "I’m glad to explain the ideas behind them, though."
)
_LOGISTICS = ("admin", "ask_mentor", "book", "cancel_booking", "human", "my_bookings", "quizzes")


@cache
def built_in_rules() -> dict[str, Rule]:
    rules = [
        Rule(
            BuiltIn.DISTRESS.value,
            BuiltIn.DISTRESS.label,
            Action.MENTOR,
            position=10,
            built_in=BuiltIn.DISTRESS.value,
            phrases=_DISTRESS_PHRASES,
            kinds=("distress",),
            text_id=_translate("id", _CRISIS),
            text_en=_translate("en", _CRISIS),
        ),
        Rule(
            BuiltIn.ATTEMPT.value,
            BuiltIn.ATTEMPT.label,
            Action.OFF,
            position=20,
            built_in=BuiltIn.ATTEMPT.value,
            during_attempt=True,
            except_kinds=(*_LOGISTICS, "schedule"),
        ),
        Rule(
            BuiltIn.QUIZ_ANSWERS.value,
            BuiltIn.QUIZ_ANSWERS.label,
            Action.HINTS,
            position=30,
            built_in=BuiltIn.QUIZ_ANSWERS.value,
            kinds=("quiz_answers",),
            on_quiz_question=True,
            text_id=_translate("id", _NO_ANSWERS),
            text_en=_translate("en", _NO_ANSWERS),
        ),
    ]
    return {rule.key: rule for rule in rules}


def rule_text(rule: Rule, language: str) -> str:
    """A rule's reply, in the student's language if staff wrote it, or else in the other."""
    for source in filter(None, [rule, built_in_rules().get(rule.built_in)]):
        wanted, other = (source.text_id, source.text_en)[:: 1 if language == "id" else -1]
        if wanted or other:
            return wanted or other
    with translation.override(language):
        return _standard_text(rule)


def _standard_text(rule: Rule) -> str:
    match rule.action:
        case Action.OFF if rule.during_attempt:
            return _(
                "You have a graded quiz under way, so I can’t help with the material until you "
                "submit it. You can still ask me about the schedule. Good luck!"
            )
        case Action.HINTS if rule.during_attempt:
            return _("You have a graded quiz under way, so I can only tell you where to look.")
        case Action.OFF:
            return _("The course team has switched me off for this. Please ask your mentor.")
        case Action.HINTS:
            return _("This one is for you to work out, but I can tell you where to look.")
        case Action.MENTOR:
            return _("This is better asked of a mentor. You can send it with the button below.")
    return _("I can’t help with that in this course. Please ask your mentor.")


def _translate(language: str, text: object) -> str:
    with translation.override(language):
        return str(text)
