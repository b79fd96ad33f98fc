"""The memory of `up` once it has answered questions and its worker has loaded the models."""

from collections.abc import Sequence
from uuid import uuid4

from bench.live.browser import Message, signed_in
from bench.live.stack import pss_megabytes, running
from bench.load import site
from courses.models import Course
from pandu.console import SetupError
from pandu.embedded.ports import free_port
from pandu.embedded.site import is_healthy


def warm_megabytes(course: Course, questions: Sequence[str]) -> float:
    """Call it before this process loads any model, whose libraries it would share."""
    port = free_port()
    browser = signed_in(course, "warming", port)
    with running([site.up(port)]) as stack:
        stack.await_start(lambda: is_healthy(port))
        site.load_workers_models(stack, browser, questions[0])
        for question in questions[1:]:
            browser.send(message := Message(uuid4(), question))
            if message.source is None:
                raise SetupError(f"`up` did not answer: {question}")
        return sum(map(pss_megabytes, site.processes(stack).values()))
