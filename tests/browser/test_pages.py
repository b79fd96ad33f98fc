"""Every page fits a phone, passes an accessibility check in both themes, and is light."""

import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from playwright.sync_api import expect

from courses.models import ApiToken, Enrolment, Lesson
from courses.publication import publish
from pandu.demo.seed import COURSE_FOLDER
from tests.browser.accessibility import check
from tests.browser.tab import CHAT, DESKTOP, FUNNEL, METRICS, OPENING, PHONE
from tests.courses.certificates.earning import earn, switch_on
from transfer.imports.pipeline import import_course

WIDE = f"""
## Isi yang lebar

Alamat {"panjang" * 20} dan `{"kode_" * 30}` serta ![gambar yang hilang](hilang.png).

::: note Catatan
Sebuah [tautan](02-funnel.md) dalam catatan.
:::

```python
def hitung(biaya=1000):  # komentar
    return print("{"sangat panjang " * 12}")
```

|{"Kolom lebar|" * 8}
|{"--:|" * 8}
|{"1.000.000|" * 8}

$$
{" + ".join(["x^2"] * 40)}
$$
"""
TRANSFERRED = """() => ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .filter((entry) => !entry.name.includes("/pictures/"))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


@pytest.fixture
def unreleased(course):
    lesson = Lesson.objects.get(key="01-iklan/02-funnel")
    lesson.release_at = timezone.now() + timedelta(days=3)
    lesson.save()
    return lesson


def test_pages_before_signing_in(visit):
    tab = visit(None).open("/")
    tab.page.get_by_label("Email").fill("nobody@example.com")
    tab.page.get_by_label("Password").fill("wrong")
    tab.button("Sign in").click()
    expect(tab.notice).to_be_visible()
    check(tab)
    check(tab.open("/accounts/inactive/"))


@pytest.mark.usefixtures("unreleased")
def test_pages_of_a_student(phone):
    for path in ("/", "/courses/uji/", "/accounts/password/", "/accounts/logout/", "/nowhere/"):
        check(phone.open(path))


def test_pages_of_a_certificate(phone, visit, student, course):
    switch_on(course)
    check(phone.open("/courses/uji/certificate/"))
    check(visit(None).open(earn(student, course).get_absolute_url()))


def test_error_pages_need_no_request(phone):
    def show(name):
        html = render_to_string(f"{name}.html")
        phone.page.route(
            f"**/{name}", lambda route: route.fulfill(content_type="text/html", body=html)
        )
        return phone.open(f"/{name}")

    for name in ("400", "403", "403_csrf", "429", "500"):
        check(show(name))


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_lesson_and_chat_with_wide_content(visit, student, provider, device):
    lesson = Lesson.objects.get(key="01-iklan/01-metrik")
    lesson.body += WIDE
    lesson.save()
    publish(lesson)
    provider.says(OPENING, WIDE)
    tab = visit(student, device, reduced_motion="reduce").open(METRICS)
    tab.page.locator(".contents summary").click()
    tab.page.evaluate("location.hash = document.querySelector('pre').id")
    check(tab)

    tab.open_chat(METRICS).ask()
    check(tab)
    tab.open(CHAT).expect_status("done")
    check(tab)
    if device is PHONE:
        tab.button("Conversations").click()
        expect(tab.button("Rename")).to_be_visible()
        check(tab)


def test_unreleased_lesson_is_locked_for_students(phone, unreleased):
    page = phone.open("/courses/uji/").page
    expect(page.locator(".locked")).to_contain_text(re.compile(r"Funnel.*Opens on \w+, \d", re.S))
    expect(page.get_by_role("link", name=unreleased.title)).to_have_count(0)

    expect(phone.open(FUNNEL).page.get_by_text("This lesson is not open yet")).to_be_visible()


def test_staff_are_told_what_students_cannot_see(visit, editor, unreleased):
    tab = visit(editor)
    expect(tab.open(FUNNEL).page.get_by_text("Not released yet")).to_be_visible()
    draft = tab.open(f"/drafts/{unreleased.pk}/").page
    expect(draft.get_by_text("This is the draft")).to_be_visible()
    draft.locator(".menu summary").click()
    expect(draft.get_by_role("link", name="Admin")).to_be_visible()
    check(tab)


def test_language_switch_returns_to_the_same_page(phone):
    phone.open(METRICS).page.get_by_role("button", name="Bahasa Indonesia").click()

    expect(phone.page.locator("html")).to_have_attribute("lang", "id")
    assert phone.page.url.endswith(METRICS)


def test_token_is_shown_once_and_revoked(phone):
    page = phone.open("/account/").page
    page.get_by_label("What is it for?").fill("Laptop")
    phone.button("Create token").click()
    assert ApiToken.objects.find(page.locator("#secret").inner_text())
    page.wait_for_load_state()
    check(phone)

    page.reload()
    expect(page.locator("#secret")).to_have_count(0)
    page.on("dialog", lambda dialog: dialog.accept())
    phone.button("Revoke Laptop").click()
    expect(phone.button("Revoke Laptop")).to_have_count(0)
    assert not ApiToken.objects.exists()


def test_every_chat_script_is_named_up_front(site):
    named = render_to_string("assistant/parts/scripts.html")
    scripts = (settings.STATICFILES_DIRS[0] / "js" / "chat").glob("*.js")

    assert not [each.name for each in scripts if f"/chat/{each.stem}." not in named]


def test_longest_demo_lesson_with_its_chat_is_under_200_kb(phone, student, provider):
    course = import_course(COURSE_FOLDER, "demo").course
    Enrolment.objects.create(user=student, course=course)
    longest = max(course.lessons.all(), key=lambda lesson: len(lesson.body))
    provider.says(OPENING)

    phone.open_chat(longest.get_absolute_url()).ask()

    transferred = phone.page.evaluate(TRANSFERRED)
    print(f"{longest.key}: {transferred} bytes")
    assert 10_000 < transferred <= 200_000
