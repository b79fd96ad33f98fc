"""Schemathesis calls every operation of the API with fitting and unfitting data."""

from concurrent.futures import wait
from itertools import pairwise

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from assistant.models import Action
from assistant.runtime import runner
from assistant.tools.proposals import propose
from courses.models import ApiToken
from memory.models import Turn
from tests.chat import Chat
from tests.courses.mentoring.planning import make_slot

EXAMPLES = 6
seeded = settings(
    max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)


def real_parts(user, course, mentor, classmate):
    """Made-up ids would only ever get a 404. The key is what comes before the id in a path."""
    chat = Chat(user, course)
    turn = Turn.objects.get(pk=chat.ask("Apa itu ROAS?")["id"])
    with transaction.atomic():
        propose(turn, Action.BOOK, make_slot(course.cohorts.get(), mentor))
    return {
        "courses": course.slug,
        "enrolments": classmate.enrolments.get().pk,
        "conversations": chat.id,
        "turns": str(turn.pk),
        "proposals": str(turn.proposals.get().pk),
    }


def aim(case, parts):
    steps = case.path.split("/")
    for before, step in pairwise(steps):
        if step.startswith("{") and before in parts:
            case.path_parameters[step.strip("{}")] = parts[before]
    if isinstance(case.body, dict) and "course" in case.body:
        case.body["course"] = parts["courses"]


def statuses_of(operation, parts, token):
    seen = set()
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @seeded
    @given(cases, st.integers(0, 3))
    def call(case, chance):
        if chance < 3:
            aim(case, parts)
        response = case.call(headers={"Authorization": f"Bearer {token}"})
        case.validate_response(response, checks=[not_a_server_error])
        seen.add(response.status_code)

    call()
    return seen


@pytest.mark.parametrize("role", ["student", "editor"])
def test_no_request_gets_a_server_error(role, request, course, mentor, classmate, settings):
    settings.PANDU_MESSAGES_PER_MINUTE = 10**6
    user = request.getfixturevalue(role)
    user.is_superuser = role == "editor"
    user.save()
    token, parts = ApiToken.objects.issue(user, "uji"), real_parts(user, course, mentor, classmate)
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    operations = [each.ok() for each in schema.get_all_operations()]
    # Deleting comes last, and a conversation last of all.
    operations.sort(key=lambda each: (each.method.upper() == "DELETE", -len(each.path)))

    seen = {each.label: statuses_of(each, parts, token) for each in operations}
    wait(list(runner._running))

    assert 200 in seen["POST /api/v1/conversations/{conversation}/turns/"]
    assert (200 in seen["GET /api/v1/courses/{slug}/enrolments/"]) == (role == "editor")
