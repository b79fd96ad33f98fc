from courses.models import Announcement, Lesson
from courses.notices import announce, publish_glossary
from tests.chat import Chat
from tests.conftest import enrol
from tests.smtp import text_of

NEWS = {"title": "Libur", "body": "Kelas diliburkan selama Lebaran, dan mulai lagi 12 April."}


def test_an_announcement_reaches_its_own_cohort_alone(student, mentor, cohort, client, inbox, chat):
    other = cohort.course.cohorts.create(name="Lain", starts_on=cohort.starts_on)
    stranger = enrol("elsewhere", cohort.course, cohort=other)
    client.force_login(mentor)
    client.post(f"/cohorts/{cohort.pk}/announcements/", {**NEWS, "by_mail": 1, "for_all": 1})

    [mail] = inbox.take()
    assert (mail["To"], NEWS["body"] in text_of(mail)) == (student.email, True)
    assert "12 April" in chat.ask("kapan kelas mulai lagi setelah lebaran?")["answer"]
    assert "12 April" not in Chat(stranger, cohort.course).ask("kapan libur lebaran?")["answer"]
    for user, sees in [(student, True), (stranger, False)]:
        client.force_login(user)
        for address in ("/", "/courses/uji/announcements/", "/courses/uji/search/?q=lebaran"):
            assert ("@announcements" in client.get(address).text) is sees


def test_only_an_editor_changes_what_every_cohort_was_told(course, editor, mentor, client):
    address = f"/announcements/{announce(course, None, editor, **NEWS).pk}/"
    client.force_login(mentor)
    assert client.post(f"{address}delete/").status_code == 404

    client.force_login(editor)
    assert "13 April" in client.post(address, {**NEWS, "body": "13 April"}, follow=True).text
    client.post(f"{address}delete/")
    assert not Announcement.objects.exists()


def test_the_glossary_is_a_page_that_is_cited_and_keeps_its_text(course, student, client, chat):
    course.glossary.create(term="Churn", definition="Churn adalah pelanggan yang berhenti membeli.")
    course.glossary.create(term="*args", definition="# <b>2*3*4</b> [a](b) $x$ `a*b`")
    publish_glossary(course)

    citation = chat.ask("churn itu apa?")["citations"][0]
    client.force_login(student)
    page = client.get(citation["url"]).text

    assert (citation["title"], citation["heading"]) == ("Glosarium", "Churn")
    assert "# &lt;b&gt;2*3*4&lt;/b&gt; [a](b) $x$ <code>a*b</code>" in page
    assert course.lessons.count() == 5
    assert not student.lesson_progress.exists()

    course.glossary.all().delete()
    publish_glossary(course)
    assert not Lesson.pages.readable_by(student).filter(key="@glossary").exists()


def test_search_marks_the_words_and_links_to_the_sentence(student, client):
    client.force_login(student)

    def search(text):
        return client.get("/courses/uji/search/", {"q": text})

    best = search("ngitung roas").context["hits"][0]
    assert "/01-iklan/01-metrik/#s-" in best.url
    assert ("ROAS", True) in best.snippet
    assert not search("rendang\x00 padang").context["hits"]
    assert "<script>x" not in search("<script>x").text
