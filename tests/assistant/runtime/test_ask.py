import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from memory.models import Conversation


@pytest.fixture
def ask(monkeypatch, capsys):
    def run(lines, *options, course="uji"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
        with translation.override("en"):
            call_command("ask", "--course", course, *options)
        return capsys.readouterr().out

    return run


def test_each_line_is_answered_in_a_conversation_of_its_own(ask, course, settings):
    settings.PANDU_MESSAGES_PER_MINUTE = 1

    text = ask(b"Apa itu CPC?\n")
    lines = ask(b"\xef\xbb\xbfApa itu CPC?\r\n\nApa itu ROAS\xff?", "--json").splitlines()

    assert "biaya yang kamu bayar untuk setiap klik. [1]" in text
    assert "[1] Metrik iklan › CPC dan CPM  /courses/uji/lessons/01-iklan/01-metrik/#" in text
    first, second = map(json.loads, lines)
    assert (first["message"], first["usage"]["cost_idr"]) == ("Apa itu CPC?", "0.00")
    assert first["conversation"] != second["conversation"]


def test_a_named_user_can_hold_one_conversation(ask, student):
    lines = ask(
        b"halo\nApa itu CPC?\n", "--user=Student@example.com", "--one-conversation", "--json"
    )

    assert [json.loads(line)["number"] for line in lines.splitlines()] == [1, 2]
    assert Conversation.objects.get().student == student


def test_a_refused_line_is_named_and_the_others_are_answered(ask, course, capsys):
    with pytest.raises(SystemExit, match="1"):
        ask(b"a" * 4001 + b"\nhalo\n", "--json")

    printed = capsys.readouterr()
    assert "Line 1: The message is too long" in printed.err
    assert json.loads(printed.out)["message"] == "halo"


def test_a_wrong_course_or_user_or_no_question_is_explained(ask, course, outsider):
    for options, slug, cause in [
        ([], "hilang\udcff", "There is no course “hilang”"),
        (["--user=nobody\udcff@example.com"], "uji", "No active account"),
        (["--user", outsider.email], "uji", "outsider@example.com is not enrolled"),
        ([], "uji", "No question was given"),
    ]:
        with pytest.raises(CommandError, match=cause):
            ask(b"\n", *options, course=slug)
