"""Whether there is any news: the newest announcements, each with its date."""

from dataclasses import replace

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from assistant.replies.markdown import bullets, link, paragraphs
from assistant.tutoring.notices import find_notice, quoted_notice
from assistant.tutoring.service import Service
from courses.models import Announcement
from memory.api import Reply, Source

MOST_ANNOUNCEMENTS = 3


class News(Service):
    uses_model = False

    def gather(self) -> None:
        find_notice(self.work)

    def without_model(self) -> Reply:
        asker, quoted = self.work.asker, quoted_notice(self.work)
        own = Announcement.objects.readable_by(asker.student).filter(page__course=asker.course)
        if newest := list(own.select_related("page__course")[:MOST_ANNOUNCEMENTS]):
            every = link(_("All announcements"), reverse("announcements", args=[asker.course.slug]))
            lines = bullets(map(self._line, newest))
            listed = paragraphs(_("The latest announcements:"), lines, every)
        else:
            listed = _("There are no announcements yet.")
        return replace(quoted, text=paragraphs(quoted.text, listed), source=Source.EXTRACT)

    def _line(self, announcement: Announcement) -> str:
        page, posted = announcement.page, announcement.created_at
        day = date_format(timezone.localtime(posted, self.work.asker.zone), "j F Y")
        return f"{link(page.title, page.get_absolute_url())} ({day})"
