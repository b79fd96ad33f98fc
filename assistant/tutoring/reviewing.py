"""Help with one wrong answer of a quiz: its review, and the part of the course that explains it."""

from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.answers.extract import extract
from assistant.core.agents import prompt_text
from assistant.replies.markdown import paragraphs
from assistant.tools.calls import look_up
from assistant.tools.quizzes import question_number
from assistant.tutoring.service import Service
from assistant.tutoring.topics import search_about
from courses.api import Question, normalise
from memory.api import Reply


class Reviewing(Service):
    def gather(self) -> None:
        work = self.work
        if question_number(work.turn.message) is None:
            return
        look_up(work)
        if work.told and (missed := work.told.subject):
            search_about(work, Question(normalise(missed)), "")
            work.task = prompt_text("review")

    def without_model(self) -> Reply:
        reply, evidence = super().without_model(), self.work.evidence
        if reply.citations or not evidence.is_covered:
            return reply
        quoted = extract(evidence)
        return replace(quoted, text=paragraphs(reply.text, _("The course says:"), quoted.text))
