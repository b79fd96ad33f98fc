"""Serve each kind of message: with a model if there is one, and well without."""

from assistant.core.intents import Intent
from assistant.tutoring.applying import Applying
from assistant.tutoring.both import Both
from assistant.tutoring.deadlines import Deadlines
from assistant.tutoring.explaining import Explaining
from assistant.tutoring.hinting import Hinting
from assistant.tutoring.news import News
from assistant.tutoring.people import Administration, Contact, Encouragement, Privacy, Screenshot
from assistant.tutoring.practising import Practising
from assistant.tutoring.reviewing import Reviewing
from assistant.tutoring.service import Service
from assistant.tutoring.summarising import Summarising
from assistant.work import Work

__all__ = ["Service", "service_for"]

_SERVICES: dict[Intent, type[Service]] = {
    Intent.SUMMARY: Summarising,
    Intent.SIMPLIFY: Explaining,
    Intent.APPLY: Applying,
    Intent.CALCULATE: Applying,
    Intent.DRAFT: Applying,
    Intent.FEEDBACK: Applying,
    Intent.DISCOURAGED: Encouragement,
    Intent.SCREENSHOT: Screenshot,
    Intent.QUIZZES: Deadlines,
    Intent.PRACTICE: Practising,
    Intent.QUIZ_REVIEW: Reviewing,
    Intent.NEWS: News,
    Intent.PRIVACY: Privacy,
    Intent.BOT: Contact,
    Intent.HUMAN: Contact,
    Intent.ADMIN: Administration,
}


def service_for(work: Work) -> Service:
    if work.intent is Intent.PRACTICE:
        return Practising(work)
    return Hinting.of(work) or Both.of(work, _for_one) or _for_one(work)


def _for_one(work: Work) -> Service:
    return _SERVICES.get(work.intent, Service)(work)
