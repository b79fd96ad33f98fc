import http.cookiejar
import re
import signal
import socket
import urllib.request
from urllib.parse import urlencode

import psutil
import pytest

from pandu.embedded.ports import free_port
from pandu.embedded.processes import has_ended
from pandu.embedded.site import is_healthy
from tests.pandu.terminal import assert_refused, eventually, shell, sql

CHILDREN = ["up/web.process", "up/worker.process", "up/beat.process"]
WORKER_QUEUES = """
from pandu.celery import app
while not (replies := app.control.inspect().active_queues()):
    pass
print(*sorted(queue["name"] for queues in replies.values() for queue in queues))
"""


def start_demo(terminal, port):
    """Return the running command and the passwords that it printed."""
    up = terminal.start("up", "--demo", "--port", str(port))
    assert f"http://127.0.0.1:{port}/" in up.stdout.readline()
    rest = "".join(up.stdout.readline() for _ in range(7))
    return up, dict(re.findall(r"(\w+)@example\.com +(.+)", rest))


def sign_in(port, email, password):
    cookies = http.cookiejar.CookieJar()
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(cookies)
    )
    with browser.open(f"http://127.0.0.1:{port}/") as page:
        token = next(cookie.value for cookie in cookies if cookie.name == "csrftoken")
        form = {"login": email, "password": password, "csrfmiddlewaretoken": token}
        browser.open(page.url, urlencode(form).encode()).close()
    return any(cookie.name == "sessionid" for cookie in cookies)


@pytest.mark.timeout(1800)  # with an empty cache it downloads and converts the models
def test_demo_site_from_first_start_through_crashes_to_ctrl_c(terminal):
    """One story, because a first start is too slow to repeat for each of its chapters."""
    port = free_port()
    up, passwords = start_demo(terminal, port)
    assert set(passwords) == {"student", "mentor", "editor", "ops", "admin"}
    assert sign_in(port, "student@example.com", passwords["student"])
    assert not sign_in(port, "student@example.com", passwords["mentor"])
    assert_refused(terminal.run("up", "--port", str(free_port())), "already running")

    # Neither the supervisor nor beat loads the apps, and with them the models' runtime.
    for process in psutil.Process(up.pid), terminal.recorded("up/beat.process"):
        assert not any("onnxruntime" in mapped.path for mapped in process.memory_maps())

    # Every child is started again.
    children = [terminal.recorded(record) for record in CHILDREN]
    children += children[0].children()
    for child in children[:3]:
        child.kill()
    assert eventually(lambda: all(map(has_ended, children)) and is_healthy(port))
    assert terminal.run(*shell(WORKER_QUEUES)).stdout == "default index\n"
    assert not has_ended(terminal.recorded("up/beat.process"))
    listening = {
        connection.laddr.ip
        for process in terminal.processes()
        for connection in listening_sockets(process)
    }
    assert listening == {"127.0.0.1"}

    # Killing `up` itself leaves nothing, and the next one starts with the same passwords.
    editor = terminal.start_sql_shell()
    sql(editor, "UPDATE courses_user SET password = '!' WHERE email = 'mentor@example.com'")
    editor.communicate()
    up.kill()
    assert eventually(lambda: not terminal.processes())
    up, again = start_demo(terminal, port)
    assert again == passwords | {"mentor": "(changed by its owner)"}

    up.send_signal(signal.SIGINT)
    assert up.wait() == 0
    assert terminal.processes() == []


def listening_sockets(process):
    try:
        return [each for each in process.net_connections() if each.status == psutil.CONN_LISTEN]
    except psutil.NoSuchProcess:
        return []


def test_port_in_use_is_refused_before_any_work(terminal):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        assert_refused(terminal.run("up", "--port", port), port, "--port")
    assert terminal.processes() == []
