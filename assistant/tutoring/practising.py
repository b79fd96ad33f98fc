"""A round of practice. Marking is exact, so no model takes part."""

import json
from collections.abc import Generator
from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.core.events import Event
from assistant.models import PracticeQuestion
from assistant.practice.asking import answered_by, ask_again, go_on, how_to_answer
from assistant.practice.steering import Steer, steering
from assistant.replies.markdown import link, paragraphs
from assistant.tools.calls import call_tool, gather
from assistant.tools.quizzes import verdict_in_words
from assistant.tools.registry import Result
from assistant.tutoring.hinting import STAGES, hint
from assistant.tutoring.service import Service
from assistant.ways import is_practice_answer
from assistant.work import Work
from courses.api import Verdict, reviewed
from courses.models import Lesson
from memory.api import Reply, Source


class Practising(Service):
    uses_model = False

    def __init__(self, work: Work) -> None:
        super().__init__(work)
        self._answered = answered_by(work.turn) if is_practice_answer(work.turn) else None
        self._steered = steering(work.turn, work.previous)
        self._reply: Reply | None = None

    def prepared(self) -> Generator[Event, None, Reply | None]:
        return None if self._answered or self._steered else (yield from super().prepared())

    def gather(self) -> None:
        if self._steered:
            self._reply = self._steer(*self._steered)
        elif self._answered:
            self._reply = self._marked(*self._answered)

    def without_model(self) -> Reply:
        return self._reply or super().without_model()

    def _steer(self, steer: Steer, last: PracticeQuestion) -> Reply | None:
        if steer is Steer.STOP:
            return Reply(_("We'll stop here. Ask whenever you want more practice."), Source.RULE)
        if steer is Steer.MORE:
            call_tool(self.work, "practice_question", json.dumps({"about": last.about}))
            return None
        gather(self.work, "practice_question", "again", lambda _: self._again(last, False))
        unread = _("I can't read that as an answer to this question.")
        return Reply(f"{unread} {how_to_answer(last.item)}", Source.RULE)

    def _marked(self, question: PracticeQuestion, response: list[str]) -> Reply:
        work, asker = self.work, self.work.asker
        review = reviewed(question.number, question.item, response, None, asker.course.language)
        question.is_right = review.verdict is Verdict.RIGHT
        question.save(update_fields=["is_right"])
        lesson = (
            Lesson.objects.readable_by(asker.student).filter(pk=question.lesson_id or 0).first()
        )
        hints = question.hints_given
        if response and not question.is_right and hints is not None and hints < STAGES:
            gather(work, "practice_question", "again", lambda _: self._again(question))
            helped = hint(work, question.item.content.text, hints + 1, lesson)
            return replace(helped, text=paragraphs(_("Not yet."), helped.text, _("Try again.")))
        gather(work, "practice_question", "next", lambda _: Result(go_on(asker, question)))
        if question.is_right:
            parts = [f"**{_('Right!')}**", question.item.content.feedback]
        else:
            parts = [
                f"**{_('Not quite.')}**" if response else "",
                verdict_in_words(review),
                _revisit(lesson),
            ]
        following = work.told.text if work.told else _score(question)
        return Reply(paragraphs(*parts, following), Source.EXTRACT)

    def _again(self, question: PracticeQuestion, is_hinted: bool = True) -> Result:
        ask_again(self.work.turn, question, is_hinted)
        return Result()


def _revisit(lesson: Lesson | None) -> str:
    if not (lesson and lesson.published):
        return ""
    return _("To read again: %(lesson)s") % {
        "lesson": link(lesson.published.title, lesson.get_absolute_url())
    }


def _score(last: PracticeQuestion) -> str:
    score = {"right": last.right_before + bool(last.is_right), "all": last.number}
    return _("That's the round: %(right)d of %(all)d right. Ask whenever you want more.") % score
