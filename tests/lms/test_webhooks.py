import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import standardwebhooks
import time_machine
from django.db import transaction
from django.utils import timezone

from courses.certificates.revocation import set_revoked
from courses.models import User
from courses.people.deletion import delete_account
from lms.models import Webhook, WebhookDelivery
from lms.retries import MOST_FAILURES
from lms.webhooks.tasks import deliver_events, forget_deliveries
from tests.chat import eventually
from tests.conftest import enrol
from tests.courses.certificates.earning import earn
from tests.courses.quizzes.samples import signed_in
from tests.worker import running_worker


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.seen.append((self.path, body, dict(self.headers)))
        if self.server.status:
            self.send_response(self.server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def owner(site):
    return User.objects.create_superuser("owner@example.com")


@pytest.fixture
def receiver(course, owner):
    """A server whose address the owner has set. With no `status`, it hangs up."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.status = [], 204
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        form = {"url": f"http://127.0.0.1:{server.server_port}/rahasia", "is_active": "on"}
        page = signed_in(owner).post("/admin/lms/webhook/add/", form, follow=True)
        server.secret = Webhook.objects.get().secret.reveal()
        assert server.secret in page.text
        yield server
        server.shutdown()


def test_a_students_way_is_told_in_order_and_signed(receiver, course, mentor):
    with transaction.atomic():
        enrol("undone", course)
        transaction.set_rollback(True)
    student = enrol("new", course)
    certificate = earn(student, course)
    set_revoked(certificate, True)

    with running_worker("default"):
        eventually(lambda: not WebhookDelivery.objects.exclude(due_at=None).exists())

    verify = standardwebhooks.Webhook(receiver.secret).verify
    events = [verify(body, headers) for _path, body, headers in receiver.seen]
    assert [event["type"] for event in events] == [
        *("enrolment.created", "module.finished", "module.finished", "course.finished"),
        *("certificate.issued", "certificate.revoked"),
    ]
    assert [e["id"] for e in events] == [headers["webhook-id"] for *_, headers in receiver.seen]
    assert {event["data"]["student"]["email"] for event in events} == {student.email}
    assert events[1]["data"]["module"]["key"] == course.modules.first().key
    assert events[4]["data"]["certificate"]["url"].endswith(certificate.get_absolute_url())
    delete_account(student)
    assert not WebhookDelivery.objects.exists()


def test_a_failure_is_tried_ever_later_and_shown_to_the_owner(receiver, course, owner, caplog):
    enrol("new", course)
    delivery, waits = WebhookDelivery.objects.get(), []
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for number in range(MOST_FAILURES):
            receiver.status = (500, 307, None)[number % 3]
            deliver_events()
            deliver_events()
            delivery.refresh_from_db()
            if delivery.due_at:
                waits.append((delivery.due_at - timezone.now()) / timedelta(minutes=1))
                clock.move_to(delivery.due_at + timedelta(seconds=1))

    assert waits == [2**n for n in range(1, MOST_FAILURES)]
    tries = [(path, headers["webhook-id"]) for path, _body, headers in receiver.seen]
    assert tries == [("/rahasia", str(delivery.pk))] * MOST_FAILURES
    client = signed_in(owner)
    assert owner.notifications.count() == 2
    listed = client.get(owner.notifications.first().link).text
    assert delivery.error in listed
    assert delivery.error in client.get("/admin/lms/webhook/").text
    assert not any(secret in caplog.text + listed for secret in ("rahasia", receiver.secret))

    receiver.status = 200
    chosen = {"action": "send_again", "_selected_action": delivery.pk}
    client.post("/admin/lms/webhookdelivery/", chosen)
    deliver_events()
    assert WebhookDelivery.objects.values_list("due_at", "error").get() == (None, "")
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        forget_deliveries()
    assert not WebhookDelivery.objects.exists()
