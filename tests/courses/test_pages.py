import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from courses.models import ApiToken, Course, Lesson, LessonImage, Role, User
from tests.chat import refusal
from tests.courses.folders import front, picture

HIDDEN = {
    "buka.md": "# Terbuka\nIsi.",
    "draf.md": front("title: Rancangan\ndraft: true"),
    "nanti.md": front("title: Mendatang\nrelease: 2999-01-01", "![](x.png)"),
    "x.png": picture(),
}


def url(key):
    return f"/courses/kecil/lessons/{key}/"


def article(client, key):
    return client.get(url(key)).text.partition("<article")[2].partition("</article>")[0]


def test_lesson_shows_contents_tables_code_and_formulas(load, visit):
    load({"a.md": "## Satu\n|A|\n|-:|\n|7|\n## Dua\n```python\nimport os\n```\n$x^2$"})
    page = visit().get(url("a"))
    assertContains(page, '<a href="#h-dua">Dua</a>')
    assertContains(page, '<h2 id="h-dua">')
    assertContains(page, '<td class="right">7</td>')
    assertContains(page, '<span class="kn">import</span>')
    assertContains(page, "<msup>")


def test_scripts_and_outside_pictures_stay_inert(load, visit):
    body = "<script>a()</script> ![x](https://a.example/x.png) [y](javascript:a()) <b onclick=a()>z"
    load({"a.md": body + " $\\href{javascript:a()}{x}$ $\\text{<script>}$"})
    html = article(visit(), "a")
    assert "&lt;script&gt;a()" in html
    assert not [each for each in ["<script", "<img", "onclick", '"javascript:'] if each in html]


def test_links_between_files_lead_only_to_readable_lessons(load, visit):
    load({**HIDDEN, "m/a #1.md": "[a](../buka.md#Bagian-Satu) [b](../draf.md)"})
    html = article(visit(), "m/a%20%231")
    assert f'href="{url("buka")}#h-bagian-satu"' in html
    assert "<a>b</a>" in html


@pytest.mark.parametrize(
    ("role", "slug", "statuses"),
    [
        (Role.STUDENT, "kecil", [200, 404, 404, 404, 404]),
        (Role.MENTOR, "kecil", [200, 404, 200, 200, 404]),
        (Role.EDITOR, "kecil", [200, 404, 200, 200, 200]),
        (Role.EDITOR, "lain", [404] * 5),
    ],
)
def test_who_reads_drafts_unreleased_lessons_and_their_pictures(load, visit, role, slug, statuses):
    load(HIDDEN)
    urls = [url("buka"), url("draf"), url("nanti"), LessonImage.objects.get().get_absolute_url()]
    urls.append(f"/drafts/{Lesson.objects.get(key='draf').pk}/")
    client = visit(role, slug)
    assert [client.head(each).status_code for each in urls] == statuses
    assert {Client().get(each).status_code for each in urls} == {302}


def test_course_page_announces_an_unreleased_lesson_but_no_draft(load, visit):
    load(HIDDEN)
    page = visit().get("/courses/kecil/")
    assertContains(page, "Mendatang")
    assertNotContains(page, url("nanti"))
    assertNotContains(page, "Rancangan")


def test_picture_is_served_only_at_the_address_that_the_lesson_gives(load, visit):
    load({"a.md": "![Grafik](x.png)", "x.png": picture()})
    client, image = visit(), LessonImage.objects.get()
    assert f'<img src="{image.get_absolute_url()}" alt="Grafik"' in article(client, "a")
    response = client.get(image.get_absolute_url())
    assert (response["Content-Type"], response.getvalue()) == ("image/png", picture())
    assert client.get(f"/pictures/{image.pk}/tebakan.png").status_code == 404
    image.file.storage.delete(image.file.name)
    assert client.get(image.get_absolute_url()).status_code == 404


def test_api_lists_own_courses_and_their_outlines(load, visit):
    load(HIDDEN)
    Course.objects.create(slug="lain", title="Lain")
    client = visit()
    assert [each["slug"] for each in client.get("/api/v1/courses/").json()["results"]] == ["kecil"]
    [module] = client.get("/api/v1/courses/kecil/").json()["modules"]
    readable = {each["key"]: each["is_readable"] for each in module["lessons"]}
    assert readable == {"buka": True, "nanti": False}
    refused = [client.get(f"/api/v1/courses/{slug}/") for slug in ["lain", "hilang", "%00"]]
    assert {refusal(each) for each in refused} == {(404, "not_found")}
    assert len({each.content for each in refused}) == 1


def status_with(secret):
    headers = {"Authorization": f"Bearer {secret}"}
    return Client().get("/api/v1/courses/", headers=headers).status_code


def test_token_works_until_its_owner_revokes_it(visit):
    owner = visit()
    secret = owner.post("/account/", {"name": "skrip"}).context["secret"]
    assertNotContains(owner.get("/account/"), secret)
    revoke = f"/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    visit(Role.EDITOR).post(revoke)
    assert status_with(secret) == 200
    owner.post(revoke)
    assert status_with(secret) == 401


def test_wrong_token_or_deactivated_owner_is_refused(visit):
    secret = ApiToken.objects.issue(visit().user, "skrip")
    User.objects.update(is_active=False)
    assert {status_with(each) for each in [secret, "", "salah", "é", "a b"]} == {401}
