"""A rule as a plain value. `memory.rules` evaluates it."""

from dataclasses import dataclass, field

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

USUAL_POSITION = 100


class Action(TextChoices):
    REPLY = "reply", _("Reply with this text")
    MENTOR = "mentor", _("Reply, and offer a mentor")
    HINTS = "hints", _("Hints only: point to lessons, and quote nothing")
    OFF = "off", _("Assistant off")
    TOOLS = "tools", _("Allow only some tools")
    WITHHOLD = "withhold", _("Withhold replies that have certain words")


class BuiltIn(TextChoices):
    DISTRESS = "distress", _("A student in distress")
    ATTEMPT = "attempt", _("During a graded attempt")
    QUIZ_ANSWERS = "quiz_answers", _("No answers to graded quizzes")


@dataclass(frozen=True)
class Rule:
    # A row's id, or for a built-in rule its `BuiltIn`.
    key: str
    name: object = field(repr=False)
    action: Action
    position: int = USUAL_POSITION
    is_enabled: bool = True
    is_site_wide: bool = True
    # The `BuiltIn` that it is, or stands in for.
    built_in: str = ""
    # Any one of these four will do. With none, every message does.
    phrases: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    on_quiz_question: bool = False
    during_attempt: bool = False
    except_kinds: tuple[str, ...] = ()
    text_id: str = ""
    text_en: str = ""
    tools: tuple[str, ...] = ()
    withheld: tuple[str, ...] = ()

    @property
    def is_built_in(self) -> bool:
        return self.key == self.built_in

    @property
    def silences(self) -> bool:
        return self.action in (Action.HINTS, Action.OFF)

    @property
    def replies(self) -> bool:
        return self.action not in (Action.TOOLS, Action.WITHHOLD)
