import pytest
from django.test import Client

from budgets.api import BudgetReached
from budgets.models import CourseBudget, LedgerEntry, Provider, ProviderModel, SiteBudget
from tests.budgets.calling import add_model

ADMIN = "/admin/budgets"
SITE = f"{ADMIN}/sitebudget/1/change/"
SITE_FORM = {"student_daily_cap_idr": "5000", "tax_percent": "0", "latency_seconds": "2.8"}
MODEL_FORM = {"name": "baru", "duty": "all", "position": 1, "thinking_tokens": 0, "is_active": "on"}
LISTS = ["sitebudget", "coursebudget", "provider", "providermodel", "ledgerentry"]


def signed_in(user):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(user)
    return client


@pytest.fixture
def admin(ops):
    SiteBudget.objects.create(pk=1)
    return signed_in(ops)


def errors(response):
    return response.context["adminform"].form.errors


def test_an_editor_reaches_none_of_it(outsider):
    client = signed_in(outsider)

    assert {client.get(f"{ADMIN}/{name}/").status_code for name in LISTS} == {403}
    assert client.post(f"{ADMIN}/provider/add/").status_code == 403
    assert not SiteBudget.objects.exists()


def test_ops_see_spend_and_state_but_no_key(ops, call, provider, spare, monkeypatch):
    monkeypatch.setenv("PANDU_PROVIDER_KEY_SPARE", "sk-spare-key")
    add_model(spare, price=(), key_variable="PANDU_PROVIDER_KEY_SPARE")
    CourseBudget.objects.create(course=call.course, monthly_cap_idr=9000)
    provider.says("Ya.", usage={"prompt_tokens": 1000, "completion_tokens": 0})
    call()
    client = signed_in(ops)

    pages = {name: client.get(f"{ADMIN}/{name}/", follow=True).text for name in LISTS}

    assert "Rp 2.48 spent of Rp 1,000,000" in pages["sitebudget"]
    assert "Rp 2.48 spent of Rp 9,000" in pages["coursebudget"]
    assert "PANDU_PROVIDER_KEY_SPARE is set" in pages["provider"]
    assert "Its price is unknown" in pages["providermodel"]
    assert "Rp 2.48" in pages["ledgerentry"]
    assert not any(key in page for key in ("sk-spare", "sk-test") for page in pages.values())


def test_the_switch_applies_to_the_next_call(admin, call):
    admin.post(SITE, SITE_FORM | {"is_stopped": "on"})

    with pytest.raises(BudgetReached):
        call()


@pytest.mark.parametrize("typed", ["750000", "750.000", "750,000", "Rp 750.000,-"])
def test_a_cap_is_read_as_people_type_it(admin, typed):
    admin.post(SITE, SITE_FORM | {"monthly_cap_idr": typed})

    assert SiteBudget.current().monthly_cap_idr == 750_000


@pytest.mark.parametrize("typed", ["-1", "1,5 juta", "9" * 30])
def test_a_senseless_cap_is_refused(admin, typed):
    assert list(errors(admin.post(SITE, SITE_FORM | {"monthly_cap_idr": typed}))) == [
        "monthly_cap_idr"
    ]


def test_a_course_gets_a_phase_and_caps(admin, call):
    form = {"course": call.course.pk, "phase": "observe", "student_daily_cap_idr": "0"}
    form |= {"compaction_ratio": "2.5", "handoff_tokens": "2400"}

    admin.post(f"{ADMIN}/coursebudget/add/", form)

    assert CourseBudget.of(call.course.pk).phase == "observe"
    with pytest.raises(BudgetReached):
        call(student_id=1)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("key_variable", name) for name in ("PANDU_SECRET_KEY", "DATABASE_URL", "sk-abc")),
        ("key_variable", "OPENAI_API_KEY"),
        *(("base_url", end) for end in ("?key=abc", "/chat/completions", " x")),
    ],
)
def test_a_provider_row_holds_no_secret_and_names_no_other(admin, spare, field, value):
    form = {"name": "Example", "base_url": spare.url}
    form[field] = form.get(field, "") + value

    assert list(errors(admin.post(f"{ADMIN}/provider/add/", form))) == [field]
    assert not Provider.objects.exists()


def test_a_model_needs_both_prices_or_none_and_one_row(admin):
    url = f"{ADMIN}/providermodel/add/"

    assert list(errors(admin.post(url, MODEL_FORM | {"price_input": "1"}))) == ["__all__"]
    assert not ProviderModel.objects.exists()
    admin.post(url, MODEL_FORM)
    assert list(errors(admin.post(url, MODEL_FORM))) == ["__all__"]
    assert ProviderModel.objects.count() == 1


def test_the_ledger_can_be_read_but_not_changed(admin, call, provider):
    provider.says("Ya.")
    call()
    url = f"{ADMIN}/ledgerentry/{LedgerEntry.objects.get().pk}"

    assert "scripted" in admin.get(f"{url}/change/").text
    assert {admin.post(f"{url}/{verb}/").status_code for verb in ("change", "delete")} == {403}
