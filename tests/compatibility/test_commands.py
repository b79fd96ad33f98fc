"""The commands, options, settings and entry points of ab12403 are all still there."""

import json
import os
import re
import runpy
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from io import StringIO
from pkgutil import resolve_name
from unittest.mock import patch

import pytest
import yaml
from django.core.cache import cache
from django.core.management import call_command, get_commands, load_command_class
from django.test import RequestFactory
from redis import Redis

from budgets.models import Provider, ProviderModel
from pandu import pulse
from tests.compatibility.release import PUBLIC
from tests.paths import CHECKOUT

# Some settings count only beside others. The settings are read, and nothing is connected to.
SURROUNDINGS = {
    "HOME": "/example",
    "PANDU_SECRET_KEY": "an-example-of-a-key-that-has-fifty-characters-or-more",
    "PANDU_URL": "https://kelas.example.com",
    "PANDU_S3_URL": "https://s3.example.com/bucket",
    "AWS_ACCESS_KEY_ID": "example",
    "AWS_SECRET_ACCESS_KEY": "example",
}


@pytest.mark.parametrize("line", PUBLIC["commands"])
def test_command_line_is_understood(line):
    name, *arguments = line.split()
    command = load_command_class(get_commands()[name], name)

    command.create_parser("pandu", name).parse_args(arguments)


class Started(BaseException):
    """Stands for the program that `run.py` would start."""


@pytest.fixture
def run_py(monkeypatch, settings, tmp_path):
    """Runs `run.py` up to the first program that it starts."""

    def start(*arguments, **options):
        raise Started(arguments[:2])

    def run(command, browser=sys.executable):
        monkeypatch.setattr(sys, "argv", ["run.py", command])
        with patch.dict(os.environ, PANDU_BROWSER=browser):
            runpy.run_path(CHECKOUT / "run.py", run_name="__main__")

    # A cache of its own, since `pin` begins to install something.
    for marker in settings.PANDU_CACHE.glob("*/.complete"):
        (tmp_path / marker.parent.name).symlink_to(marker.parent)
    monkeypatch.setenv("PANDU_CACHE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execve", start)
    monkeypatch.setattr(subprocess, "Popen", start)
    return run


@pytest.mark.parametrize("command", [*PUBLIC["run_py_commands"], "help"])
def test_run_py_keeps_its_own_commands_and_hands_on_the_rest(command, run_py):
    with pytest.raises(Started) as started:
        run_py(command)

    assert ("manage.py" in str(started.value)) == (command == "help")


def test_browser_for_the_tests_can_be_chosen(run_py):
    with pytest.raises(SystemExit, match="no-such-browser"):
        run_py("test", browser="no-such-browser")


def test_ask_prints_the_whole_turn_record(course, monkeypatch):
    monkeypatch.setattr(sys, "stdin", StringIO("halo\n"))

    call_command("ask", "--course", "uji", "--json", stdout=(printed := StringIO()))

    record = json.loads(printed.getvalue())
    assert {*PUBLIC["events"]["done"], *PUBLIC["staff_fields"]} - set(record) == set()


def test_evaluate_prints_every_total(course, tmp_path):
    (table := tmp_path / "questions.csv").write_text("question,lesson,phrase\nhalo,,\n")

    call_command("evaluate", table, "--course", "uji", "--json", stdout=(printed := StringIO()))

    scores = json.loads(printed.getvalue())
    assert len(scores["results"]) == 1
    assert set(PUBLIC["evaluate_totals"]) - set(scores["totals"]) == set()


def settings_with(**variables):
    """What `pandu.settings` holds for an ordinary user, since root's folders ignore XDG."""
    with (
        patch.dict(os.environ, SURROUNDINGS | variables, clear=True),
        patch("os.geteuid", return_value=1000),
    ):
        module = runpy.run_path(find_spec("pandu.settings").origin)
    return {name: value for name, value in module.items() if name.isupper()}


def test_every_setting_takes_effect():
    usual = settings_with()

    assert settings_with(PANDU_NO_SUCH_SETTING="3") == usual
    assert [
        f"{name}={value}"
        for name, values in PUBLIC["settings"].items()
        for value in values
        if settings_with(**{name: value}) == usual
    ] == []


def test_added_provider_gets_its_key_from_the_environment(chat, provider, monkeypatch):
    monkeypatch.setenv("PANDU_PROVIDER_KEY_SPARE", "example-key")
    spare = Provider.objects.create(
        name="Spare", base_url=provider.url, key_variable="PANDU_PROVIDER_KEY_SPARE"
    )
    ProviderModel.objects.create(name="scripted", is_active=False)
    ProviderModel.objects.create(name="spare", provider=spare, price_input=1, price_output=2)
    provider.says("Dibagi biaya [1].")

    chat.ask("Bagaimana cara menghitung ROAS?")

    assert provider.authorization == "Bearer example-key"


def test_compose_keeps_its_services_profiles_volumes_and_variables():
    compose = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_bytes())
    services, written = compose["services"], json.dumps(compose)
    found = {
        "services": services,
        "profiles": [name for each in services.values() for name in each.get("profiles", [])],
        "volumes": compose["volumes"],
        # A secret takes its variable by name.
        "variables": re.findall(r'(?:\$\{|"environment": ")(\w+)', written),
    }

    assert [
        name
        for kind, names in PUBLIC["compose"].items()
        for name in names
        if name not in found[kind]
    ] == []


def test_wheel_has_the_pandu_command():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]

    assert callable(resolve_name(project["scripts"]["pandu"]))


def test_wsgi_application_answers_the_health_check(site):
    application, statuses = resolve_name("pandu.wsgi:application"), []

    request = RequestFactory().get("/healthz").environ
    application(request, lambda status, headers: statuses.append(status)).close()

    assert statuses == ["200 OK"]


def test_pulse_succeeds_only_while_a_worker_gives_signs_of_life():
    def exit_status():
        command = [sys.executable, "-m", "pandu.pulse", "default", "index"]
        return subprocess.run(command, cwd=CHECKOUT).returncode

    with Redis.from_url(os.environ["REDIS_URL"]) as redis:
        pulse.send_heartbeat(redis, ["index"])
    while_alive = exit_status()
    cache.clear()

    assert (while_alive, exit_status()) == (0, 1)
