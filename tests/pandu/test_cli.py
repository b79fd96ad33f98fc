import subprocess

import pytest

from pandu.config import dotenv
from pandu.console import SetupError
from tests.pandu.terminal import assert_refused


def test_help_starts_no_servers(terminal):
    assert "--demo" in terminal.run("up", "--help").stdout
    assert not (terminal.home / "postgres").exists()


def test_dotenv_is_read_and_the_environment_wins(terminal):
    del terminal.environment["PANDU_HOME"]
    (terminal.folder / ".env").write_text("PANDU_HOME=here\nPANDU_MODEL=from-file\n")

    shown = terminal.run("diffsettings", PANDU_MODEL="from-shell").stdout

    assert "PANDU_MODEL = 'from-shell'" in shown
    assert (terminal.folder / "here" / "secret-key").exists()


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("A=b", "b"),
        ("A=", ""),
        ("A= # nothing", ""),
        ("export A = b c  # why", "b c"),
        ("A=p#ss=1", "p#ss=1"),
        ('A="b # c"', "b # c"),
        ("A=' $b '  # why", " $b "),
    ],
)
def test_dotenv_values(line, value):
    assert dotenv.parse(f"# comment\r\n\r\n{line}\r\n") == {"A": value}


@pytest.mark.parametrize("line", ["sk-secret", 'A="sk-secret', "A B=sk-secret"])
def test_broken_dotenv_line_is_named_by_its_number_alone(line):
    with pytest.raises(SetupError, match=r"^Line 2 of \.env is not NAME=value\.$"):
        dotenv.parse(f"A=b\n{line}")


def test_bad_setting_is_named(terminal):
    assert_refused(terminal.run("check", PANDU_USD_IDR="banyak"), "PANDU_USD_IDR")


def test_unwritable_home_is_named(terminal):
    (terminal.folder / "file").touch()

    assert_refused(terminal.run("migrate", PANDU_HOME="file/home"), "PANDU_HOME")


def test_closed_pipe_is_not_an_error_to_report(terminal):
    command = terminal.start("diffsettings", stderr=subprocess.PIPE)

    command.stdout.close()

    assert command.stderr.read() == ""
