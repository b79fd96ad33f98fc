"""Every client of Redis, against a Valkey whose certificate no public authority has signed."""

import os
import subprocess
import sys

import pytest

from pandu.embedded.ports import LOOPBACK, free_port
from pandu.embedded.programs import server_programs
from tests.pandu.terminal import assert_refused
from tests.programs import find_program, listening

CLIENTS = """
from django.core.cache import cache
from common.connections import redis_client
from pandu.celery import app

for use in (
    lambda: app.connection_for_write().ensure_connection(max_retries=0),
    lambda: app.connection_for_read().clone().ensure_connection(max_retries=0),
    lambda: redis_client().ping(),
    lambda: cache.has_key("a"),
):
    try:
        use()
        print("connected")
    except Exception as error:
        print("refused" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=valkey"
    request += f" -addext subjectAltName=IP:{LOOPBACK} -keyout key.pem -out ca.pem"
    subprocess.run([find_program("openssl"), *request.split()], cwd=folder, check=True)
    options = f"--bind {LOOPBACK} --port 0 --tls-port {port} --tls-auth-clients no"
    options += " --tls-cert-file ca.pem --tls-key-file key.pem"
    with listening([server_programs() / "valkey-server", *options.split()], port, folder):
        yield {"port": port, "ca": folder / "ca.pem"}


@pytest.mark.parametrize(
    ("url", "outcome"),
    [
        ("rediss://127.0.0.1:{port}/0", "refused"),
        ("rediss://127.0.0.1:{port}/0?ssl_ca_certs={ca}", "connected"),
        ("rediss://localhost:{port}/0?ssl_ca_certs={ca}", "refused"),
    ],
)
def test_certificate_and_host_name_are_verified(server, url, outcome):
    environment = os.environ | {"REDIS_URL": url.format(**server)}
    printed = subprocess.check_output([sys.executable, "-c", CLIENTS], env=environment, text=True)
    assert printed.splitlines() == [outcome] * 4


def test_missing_file_of_the_authority_is_named(terminal, server):
    url = "rediss://127.0.0.1:{port}/0?ssl_ca_certs={ca}.gone".format(**server)
    assert_refused(terminal.run("check", REDIS_URL=url), "ssl_ca_certs")
