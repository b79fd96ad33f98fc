"""The page of a busy site tries again by itself, with what was filled in."""

from django.urls import reverse
from playwright.sync_api import expect

from common.admission import Priority
from courses.models import Announcement
from pandu.web import admission
from tests.conftest import PASSWORD


def test_refused_forms_are_sent_again(visit, mentor, cohort, monkeypatch):
    monkeypatch.setattr("pandu.web.unavailable.RETRY_SECONDS", 1)
    url = reverse("cohort-announcements", args=[cohort.pk])
    page = visit(None).open(url).page

    def send_while_full(fields):
        for name, value in fields.items():
            page.locator(f"[name={name}]").fill(value)
        with monkeypatch.context() as full:
            full.setitem(admission.MOST_OPEN, Priority.PAGE, 0)
            page.locator(f"form:has([name={name}]) button.primary").click()
            expect(page.locator("[data-retry]")).to_be_visible()
            assert PASSWORD not in page.content()

    send_while_full({"login": mentor.email, "password": PASSWORD})
    expect(page.locator("[name=title]")).to_be_attached()

    send_while_full({"title": "Libur", "body": "Besok\n\nlibur."})
    expect(page.get_by_text("Libur", exact=True)).to_be_visible()
    assert Announcement.objects.get().page.body.split() == ["Besok", "libur."]
