"""Two web processes behind nginx, two workers and beat."""

import os
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from django.conf import settings

from pandu.console import SetupError
from pandu.embedded import site
from pandu.embedded.children import Child
from pandu.embedded.ports import LOOPBACK, free_port

NGINX_FILE = Path(__file__).resolve().parents[2] / "deploy" / "nginx.conf"

# What a system's own nginx.conf has around the file, but with every path in our folder.
_AROUND = """\
daemon off;
master_process off;
pid nginx.pid;
error_log stderr warn;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
{site}
    # Buffers on purpose, to show that the check for buffering can fail.
    server {{
        listen {buffering};
        proxy_http_version 1.0;
        proxy_set_header Host $host;
        proxy_ignore_headers X-Accel-Buffering;
        location / {{ proxy_pass http://pandu; }}
    }}
}}
"""


@dataclass(frozen=True)
class Site:
    port: int
    buffering_port: int
    web_ports: list[int]
    webs: list[Child]
    workers: list[Child]
    others: list[Child]

    @property
    def children(self) -> list[Child]:
        return [*self.webs, *self.workers, *self.others]

    def is_healthy(self) -> bool:
        return all(map(site.is_healthy, [*self.web_ports, self.port]))


def plan_site() -> Site:
    program = _find_nginx()
    folder = settings.PANDU_HOME / "faults"
    folder.mkdir()
    port, buffering_port, *web_ports = list({free_port() for _ in range(8)})[:4]
    (folder / "nginx.conf").write_text(nginx_configuration(port, buffering_port, web_ports))
    nginx = Child("nginx", [program, "-e", "stderr", "-p", str(folder), "-c", "nginx.conf"], folder)
    webs = [replace(site.web(folder, each), name=f"web-{n}") for n, each in enumerate(web_ports, 1)]
    workers = [replace(site.worker(folder), name=f"worker-{n}") for n in (1, 2)]
    for worker in workers:
        worker.command += ["--include=bench.live.preload"]
    return Site(port, buffering_port, web_ports, webs, workers, [site.beat(folder), nginx])


def nginx_configuration(port: int, buffering_port: int, web_ports: list[int]) -> str:
    """`deploy/nginx.conf`, with only its addresses changed."""
    text = NGINX_FILE.read_text()
    [upstream] = [line for line in text.splitlines() if f"server {LOOPBACK}:8000" in line]
    [listen] = [line for line in text.splitlines() if line.split()[:1] == ["listen"]]
    upstreams = "\n".join(upstream.replace(":8000", f":{each}") for each in web_ports)
    text = text.replace(upstream, upstreams).replace(listen, f"listen {LOOPBACK}:{port};")
    return _AROUND.format(site=text, buffering=f"{LOOPBACK}:{buffering_port}")


def _find_nginx() -> str:
    # Debian keeps it off an ordinary user's PATH.
    if program := shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])):
        return program
    raise SetupError("`bench faults` needs nginx, which is not installed: apt-get install nginx")
