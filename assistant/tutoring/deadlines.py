"""Scores and deadlines. Quizzes are on record, while other tasks are only announced."""

from dataclasses import replace

from assistant.replies.markdown import paragraphs
from assistant.tutoring.notices import find_notice, quoted_notice
from assistant.tutoring.service import Service
from courses.api import terms
from memory.api import Reply, Source

_TASKS = frozenset(terms("tugas pr proyek kumpul assignment homework project submit"))


class Deadlines(Service):
    def gather(self) -> None:
        if _TASKS.intersection(terms(self.work.reading.text)):
            find_notice(self.work)

    def without_model(self) -> Reply:
        noticed, reply = quoted_notice(self.work), super().without_model()
        told = self.work.told
        if told is None or reply.citations:
            return reply
        offer = self.offer_mentor() if told.needs_a_person else ""
        text = paragraphs(noticed.text, "" if told.is_empty and noticed.text else told.text, offer)
        return replace(noticed, text=text, source=Source.EXTRACT)
