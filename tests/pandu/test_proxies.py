"""The files in `deploy/`, run by the real nginx and Caddy with only addresses and waits changed."""

import json
import os
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from pandu.embedded.ports import LOOPBACK, free_port
from tests.paths import CHECKOUT
from tests.programs import find_program, listening

CADDYFILE = CHECKOUT / "deploy" / "Caddyfile"
SECRET = "s3cret-t0ken"
LINK = f"/join/{SECRET}/?next=/{SECRET}/"
# Both logs are on, as they are in Debian's own nginx.conf.
AROUND_NGINX = """
daemon off; master_process off; pid nginx.pid; error_log error.log info;
events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include pandu.conf;
}
"""


def nginx(folder, port, upstream):
    site = (CHECKOUT / "deploy" / "nginx.conf").read_text().replace(":8000", f":{upstream}")
    (folder / "pandu.conf").write_text(site.replace("listen 80;", f"listen {LOOPBACK}:{port};"))
    (folder / "nginx.conf").write_text(AROUND_NGINX)
    command = [find_program("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
    return listening(command, port, folder)


def caddy_folders(folder):
    return dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))


def run_caddy(action, folder, **variables):
    command = [find_program("caddy"), action, "--config", CADDYFILE, "--adapter", "caddyfile"]
    environment = os.environ | caddy_folders(folder) | variables
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def caddy(folder, port, upstream):
    addresses = {
        "PANDU_URL": f"http://{LOOPBACK}:{port}",
        "PANDU_UPSTREAM": f"{LOOPBACK}:{upstream}",
    }
    adapted = run_caddy("adapt", folder, **addresses)
    config = json.loads(adapted.replace('"try_duration":20000000000', '"try_duration":0'))
    config["admin"] = {"disabled": True}
    config["apps"]["http"]["servers"]["srv0"]["listen"] = [f"{LOOPBACK}:{port}"]
    (folder / "caddy.json").write_text(json.dumps(config))
    command = [find_program("caddy"), "run", "--config", "caddy.json"]
    return listening(command, port, folder, **caddy_folders(folder))


@contextmanager
def stand_in(port):
    """A server in Pandu's place, which keeps the requests that it gets."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            seen.append(self)
            self.send_response(204)
            self.end_headers()

    with HTTPServer((LOOPBACK, port), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield seen
        server.shutdown()


def status_of(port, method="GET", body=None):
    with closing(HTTPConnection(LOOPBACK, port, timeout=60)) as client:
        client.request(method, LINK, body, {"Referer": f"https://kelas.example.com{LINK}"})
        return client.getresponse().status


def logs_in(folder):
    return "".join(file.read_text() for file in folder.glob("*.log"))


def test_caddyfile_is_valid_as_shipped(tmp_path):
    run_caddy("validate", tmp_path)


@pytest.mark.parametrize("proxy", [nginx, caddy])
def test_proxy_logs_no_address_whether_pandu_is_up_or_down(proxy, tmp_path):
    port, upstream = free_port(), free_port()
    with proxy(tmp_path, port, upstream):
        with stand_in(upstream) as seen:
            assert status_of(port) == 204
        assert status_of(port) == status_of(port, "POST", b"password=x") == 502

    [request] = seen
    assert (request.path, request.headers["X-Forwarded-Proto"]) == (LINK, "http")
    assert len(request.headers["X-Request-ID"].replace("-", "")) == 32
    assert logs_in(tmp_path)
    assert SECRET not in logs_in(tmp_path)


def test_nginx_logs_no_address_when_its_disk_fails(tmp_path):
    port = free_port()
    with nginx(tmp_path, port, free_port()):
        (tmp_path / "body").rmdir()
        assert status_of(port, "POST", b"x" * 20_000) == 500
    assert SECRET not in logs_in(tmp_path)
