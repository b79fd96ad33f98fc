import pytest
from django.urls import reverse

from memory.models import StoredRule
from memory.rules.defaults import built_in_rules
from tests.courses.quizzes.samples import signed_in

LIST, ADD, TRY = (
    reverse(f"admin:memory_storedrule_{each}") for each in ("changelist", "add", "try")
)


@pytest.fixture
def desk(editor):
    return signed_in(editor)


@pytest.fixture
def form(course):
    values = {"name": "Promo", "position": 100, "is_enabled": "on", "action": "reply"}
    return values | {"course": course.pk, "phrases": "kode promo", "text_id": "Tidak **ada**."}


def errors(response):
    return set(response.context["adminform"].form.errors)


def tried(client, message, fields):
    return client.post(TRY, {"trial-message": message, **fields})


def outcome(client, message, fields):
    return tried(client, message, fields).context["outcome"]


def test_an_editor_keeps_their_courses_rules_and_ops_the_sites(desk, form, ops, outsider):
    assert errors(desk.post(ADD, form | {"course": ""})) == {"course"}
    assert errors(signed_in(outsider).post(ADD, form)) == {"course"}
    assert errors(signed_in(ops).post(ADD, form)) == {"course"}

    desk.post(ADD, form | {"phrases": " kode  promo \r\n\r\nkupon\r\nkupon"})
    signed_in(ops).post(ADD, form | {"course": "", "name": "Seluruh situs"})

    own, of_site = StoredRule.objects.all()
    assert (own.phrases, of_site.course) == ("kode promo\nkupon", None)
    listing = desk.get(LIST)
    assert list(listing.context["cl"].result_list) == [own]
    assert "Seluruh situs" in listing.text
    assert "A student in distress" in listing.text
    assert desk.post(TRY, form | {"rule": of_site.pk, "trial-message": "x"}).status_code == 404


def test_a_rule_that_could_not_work_is_refused(desk, form):
    for change, field in [
        ({"text_id": ""}, "text_id"),
        ({"text_id": "a" * 4001}, "text_id"),
        ({"phrases": ""}, "phrases"),
        ({"phrases": "?!"}, "phrases"),
        ({"phrases": "a\x00"}, "phrases"),
        ({"examples": "\n".join(f"contoh {n}" for n in range(21))}, "examples"),
        ({"action": "withhold"}, "withheld"),
        ({"kinds": ["nothing"]}, "kinds"),
        ({"kinds": ["book"], "except_kinds": ["book"]}, "except_kinds"),
    ]:
        assert errors(desk.post(ADD, form | change)) == {field}
    assert not StoredRule.objects.exists()


@pytest.mark.parametrize("key", ["distress", "attempt", "quiz_answers"])
def test_adapting_starts_from_the_built_in_rule_and_happens_once(desk, course, key):
    fields = desk.get(ADD, {"adapt": key}).context["adminform"].form
    sent = {each.name: each.value() for each in fields if each.value()} | {"course": course.pk}

    desk.post(ADD, sent)

    stored = StoredRule.objects.get().as_rule()
    differing = {n for n, v in vars(built_in_rules()[key]).items() if v != getattr(stored, n)}
    assert differing == {"key", "is_site_wide"}
    assert errors(desk.post(ADD, sent)) == {"course"}


def test_a_message_is_tried_on_an_unsaved_rule(desk, form):
    unsaved = form | {"rule": "", "is_enabled": "", "name": ""}

    assert "Tidak <strong>ada</strong>" in tried(desk, "ada kode promonya ga", unsaved).text
    unrelated = outcome(desk, "Apa itu ROAS?", unsaved)
    assert (bool(unrelated.kinds), unrelated.edited_fits) == (True, False)
    refused = tried(desk, "Apa itu ROAS?", unsaved | {"phrases": "?"})
    assert "phrases" in [field.name for field in refused.context["faulty"]]
    assert outcome(desk, "halo kak", unsaved).kinds == ()
    withholding = unsaved | {"action": "withhold", "withheld": "judi", "trial-reply": "Coba judi."}
    assert outcome(desk, "kode promo", withholding).decisions[-1].effect == "withheld"
    assert not StoredRule.objects.exists()


def test_a_trial_names_the_rule_that_fires_and_those_that_do_not(desk, course):
    row = StoredRule.objects.create(course=course, name="<Mati>", phrases="roas", is_enabled=False)
    fields = {"trial-course": course.pk, "trial-in_attempt": "on"}

    page = tried(desk, "Apa itu ROAS?", fields)

    assert "attempt" in [each.rule for each in page.context["outcome"].decisions]
    assert "“&lt;Mati&gt;” fits too. It is switched off." in page.text
    edit = {"rule": row.pk, "course": course.pk, "position": 1, "action": "off", "phrases": "roas"}
    edited = outcome(desk, "Apa itu ROAS?", fields | edit)
    assert str(row.pk) in [each.rule for each in edited.decisions]
    assert StoredRule.objects.get().action == "reply"
