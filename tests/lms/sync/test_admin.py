from datetime import UTC, datetime, timedelta

import time_machine
from django.utils import timezone

from courses.models import Course
from lms.models import FollowedCourse
from lms.sync.runner import SyncState, state_of, sync_due
from pandu.celery import app
from tests.chat import eventually
from tests.courses.admin.conftest import sign_in
from tests.courses.admin.forms import Form, edit, page_of
from tests.lms.sync.conftest import published
from tests.lms.sync.moodle import error, rule
from tests.lms.sync.server import STUDENT, TEACHER
from tests.worker import running_worker

ADD = "/admin/lms/followedcourse/add/"


def test_the_owner_adds_a_site_and_an_editor_only_syncs_it(site, moodle, elsewhere, outsider):
    page = moodle.page(1, "ROAS", "ROAS adalah pendapatan dibagi biaya.")
    owner = sign_in("owner", is_superuser=True)
    values = {"slug": "ikut", "system": "moodle", "remote_id": 7, "new_token": STUDENT}
    assert STUDENT not in Form(owner, ADD).refused(**values, url="kampus").response.text

    with running_worker("index"):
        Form(owner, ADD).save(**values, url=f"{moodle.url}/course/view.php?id=7")
        eventually(published)
        followed = FollowedCourse.objects.get()
        editor = sign_in("editor", Course.objects.get(slug="ikut"))
        moodle.write(page, "Sudah diubah.")
        editor.post(page_of(followed), {"sync": 1})
        eventually(lambda: published() == {"page-1": "Sudah diubah.\n"})

    assert editor.post(ADD, values | {"url": elsewhere.url}).status_code == 403
    assert editor.post(page_of(followed), values | {"url": elsewhere.url}).status_code == 403
    editor.force_login(outsider)
    assert editor.post(page_of(followed), {"sync": 1}).status_code == 404
    assert (
        "new_token"
        in edit(owner, followed)
        .refused(url=elsewhere.url)
        .response.context["adminform"]
        .form.errors
    )
    edit(owner, followed).save(is_hourly=[])
    followed.refresh_from_db()
    assert (followed.url, followed.token.reveal()) == (moodle.url, STUDENT)
    for view in ("change", "history"):
        assert STUDENT not in owner.get(page_of(followed, view)).text


def test_a_course_is_synced_hourly_and_when_a_page_closes(moodle, sync):
    start = timezone.now()
    closing = int(start.timestamp()) + 90 * 60
    moodle.page(1, "ROAS", "Pendapatan dibagi biaya.", availability=rule("date", d="<", t=closing))
    sync(moodle, TEACHER)
    moodle.page(2, "CPA", "Biaya per pembelian.")

    def after(minutes):
        with time_machine.travel(start + timedelta(minutes=minutes)):
            sync_due()
            return set(published()), state_of(FollowedCourse.objects.get())

    assert app.conf.beat_schedule["followed-courses"]["task"] in app.tasks
    assert after(59) == ({"page-1"}, SyncState.SYNCED)
    assert after(65) == ({"page-1", "page-2"}, SyncState.SYNCED)
    assert FollowedCourse.objects.get().due_at == datetime.fromtimestamp(closing, UTC)
    assert after(91) == ({"page-2"}, SyncState.SYNCED)
    moodle.faults["get_contents"] = [error("sitemaintenance")]
    assert after(155) == ({"page-2"}, SyncState.FAILED)
    assert after(220) == ({"page-2"}, SyncState.SYNCED)
