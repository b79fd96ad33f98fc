"""Messages that aren't about the subject: who this is, whom to contact, and losing heart."""

from collections.abc import Generator
from dataclasses import replace

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from assistant.core.agents import prompt_text
from assistant.core.events import Event
from assistant.core.intents import Intent
from assistant.privacy.notice import notice_for
from assistant.replies.citations import with_code_closed
from assistant.replies.markdown import link, paragraphs, plain, school_contact
from assistant.replies.own_words import labelled
from assistant.tools.calls import look_up
from assistant.tools.studies import why_shut
from assistant.tutoring.notices import find_notice, quoted_notice
from assistant.tutoring.service import Service
from assistant.tutoring.topics import search_about, subject_of
from assistant.understand.titles import MODULE, module_named, number_after
from courses.api import Question, normalise, terms
from memory.api import Reply, Source

_LOCKED = frozenset(terms("terkunci kekunci dikunci gembok locked"))
_COMPLETION = frozenset(terms("sertifikat lulus kelulusan ijazah certificate graduate"))
_OWN_ACCOUNT = frozenset(terms("akun profil sandi password privasi account profile privacy"))


class Contact(Service):
    uses_model = False

    def gather(self) -> None:
        pass

    def without_model(self) -> Reply:
        who = _("I'm %(name)s, an automated assistant, not a person. I answer from this course.")
        parts = [who % {"name": plain(self.work.asker.voice.name)}]
        if self.work.intent is Intent.BOT:
            parts.append(
                _(
                    "I can explain and sum up lessons, give you practice questions, show your "
                    "scores, progress and schedule, and help you book a mentor."
                )
            )
        return Reply(paragraphs(*parts, _reach_a_person(self)), Source.RULE)


class Administration(Service):
    """Payments, certificates and transfers. Pandu sees none of them, and promises nothing."""

    uses_model = False

    def prepared(self) -> Generator[Event, None, Reply | None]:
        if (reply := (yield from super().prepared())) is None:
            return None
        asker = self.work.asker
        with asker.addressed():
            if not (added := paragraphs(self._own_standing(), school_contact())):
                return reply
            label = _("Added automatically, not part of the team's answer")
        aside = labelled(asker.voice.worded(added), label)
        return replace(reply, text=paragraphs(with_code_closed(reply.text), aside))

    def gather(self) -> None:
        find_notice(self.work)

    def without_model(self) -> Reply:
        quoted = quoted_notice(self.work)
        limit = _("I can't see payments or accounts: the course's team handles those.")
        parts = quoted.text, self._own_standing(), self._own_pages(), limit, _reach_a_person(self)
        return replace(quoted, text=paragraphs(*parts))

    def _own_pages(self) -> str:
        """What a student can do about their account without the team."""
        if _OWN_ACCOUNT.isdisjoint(terms(normalise(self.work.turn.message))):
            return ""
        return _account_pages()

    def _own_standing(self) -> str:
        """Why a module that they mention is shut, or what is left before they have finished."""
        work = self.work
        said = set(terms(normalise(work.turn.message)))
        if said & _LOCKED or number_after(MODULE, work.turn.message):
            modules = work.asker.overview().modules
            named = module_named(modules, work.turn.message)
            states = [
                f"**{plain(each.entry.title)}**: {why_shut(each) or _('It is open to you now.')}"
                for each in ([named] if named else filter(why_shut, modules))
            ]
            return paragraphs(*states)
        if said & _COMPLETION:
            look_up(work, "my_progress")
        return work.told.text if work.told else ""


class Privacy(Service):
    uses_model = False

    def gather(self) -> None:
        pass

    def without_model(self) -> Reply:
        notice = notice_for(self.work.asker.student)
        told = [_("Your messages go to no AI provider. Answers are quoted from the course.")]
        if notice.uses_model and notice.providers:
            sent = _(
                "Your messages, and what Pandu knows of your studies, go to AI at %(providers)s."
            )
            told = [sent % {"providers": plain(notice.provider_names)}]
        told.append(_("Your mentors and the school’s staff can read this chat."))
        if days := notice.conversation_days:
            kept = ngettext(
                "It is deleted after %(days)s day without use.",
                "It is deleted after %(days)s days without use.",
                days,
            )
            told.append(kept % {"days": days})
        return Reply(paragraphs(" ".join(told), _account_pages()), Source.RULE)


class Screenshot(Service):
    uses_model = False

    def gather(self) -> None:
        pass

    def without_model(self) -> Reply:
        cannot = _(
            "I can't see pictures or files. Type what it shows, and we'll look at it together: the "
            "figures (such as what you spent, the clicks and the sales) or the exact error text."
        )
        return Reply(paragraphs(cannot, self.offer_mentor()), Source.RULE)


class Encouragement(Service):
    """Warmth and one next step. A crisis is another kind of message, and a rule's to answer."""

    def gather(self) -> None:
        work = self.work
        subject = subject_of(work, work.turn.message)
        search_about(work, Question(work.reading.text), subject, is_taught=bool(subject))
        work.task, self.uses_model = prompt_text("discouraged"), work.evidence.is_covered

    def polished(self, reply: Reply) -> Reply | None:
        if reply.source != Source.MODEL:
            return None
        return replace(reply, text=paragraphs(reply.text, self.offer_mentor()))

    def without_model(self) -> Reply:
        warmth = _(
            "That sounds tiring, and it's natural to feel that way. Many people get stuck here, "
            "and it doesn't mean that you can't do this."
        )
        return Reply(paragraphs(warmth, self._one_step(), self.offer_mentor()), Source.RULE)

    def _one_step(self) -> str:
        asker, evidence = self.work.asker, self.work.evidence
        lessons = [each for each in evidence.quotes if not each.lesson_key.startswith("@")]
        if evidence.is_covered and lessons:
            step = link(lessons[0].headings[-1], asker.url_of(lessons[0]))
        elif resume := asker.overview().resume:
            step = link(resume.title, resume.url)
        else:
            return _("Take one small step: tell me where you are stuck, and we'll start there.")
        return _("Take just one small step for now: %(step)s.") % {"step": step}


def _reach_a_person(service: Service) -> str:
    return school_contact() or service.offer_mentor()


def _account_pages() -> str:
    return _(
        "You can change your name and password under %(account)s. Under %(privacy)s you can "
        "see who reads your chats and how long they are kept, download your data or delete "
        "your account."
    ) % {
        "account": link(_("Account"), reverse("account")),
        "privacy": link(_("Privacy"), reverse("privacy")),
    }
