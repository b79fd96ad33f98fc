"""How long `/ops/` takes as the metrics grow tenfold. The rows are made up, in SQL."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil
from django.core.management import call_command
from django.db import connection
from django.test import Client

from bench.common import print_table
from bench.traffic import fill
from budgets.figures.rollups import roll_up
from courses.models import Course, User

COURSES, LOADS = 4, 7
# Rows of `inference_metrics`, and the days that they span.
SIZES = [(100_000, 30), (1_000_000, 300), (1_000_000, 30)]
PAGES = {
    "30 days": "/ops/?period=30",
    "One course": "/ops/?period=30&course=bench-0",
    "90 days": "/ops/?period=90",
    "Costliest turns": "/ops/turns/?period=30&order=cost",
}
MOST_SECONDS, MOST_GROWTH = 1, 1.5


@dataclass(frozen=True)
class Load:
    seconds: float
    # Unlike the wait, this hardly depends on what else the machine is doing.
    processor_seconds: float

    def __str__(self) -> str:
        return f"{self.seconds * 1e3:.0f} ms ({self.processor_seconds * 1e3:.0f} CPU)"


def run(data: Path) -> bool:
    call_command("collectstatic", interactive=False, verbosity=0)
    courses = [Course.objects.create(slug=f"bench-{n}", title=f"Bench {n}") for n in range(COURSES)]
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.create_superuser("bench@example.com"))
    table, usual = [["Metric rows", "Days", "First roll-up, s", *PAGES]], []
    for rows, days in SIZES:
        fill(courses, rows, days)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")  # or autovacuum would, while the pages are timed
        started = time.perf_counter()
        roll_up()
        rolling = time.perf_counter() - started
        loads = [_load(client, address) for address in PAGES.values()]
        usual.append(loads[0].seconds)
        table.append([f"{rows:,}", str(days), f"{rolling:.1f}", *map(str, loads)])
    print_table(table)
    return max(usual) < MOST_SECONDS and usual[1] < MOST_GROWTH * usual[0]


def _load(client: Client, address: str) -> Load:
    client.get(address)
    times, used = [], _processor_seconds()
    for _each in range(LOADS):
        started = time.perf_counter()
        response = client.get(address)
        times.append(time.perf_counter() - started)
        assert response.status_code == 200, response.status_code
    return Load(median(times), (_processor_seconds() - used) / LOADS)


def _processor_seconds() -> float:
    """Of this process and of PostgreSQL's, those that have ended included."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        server = psutil.Process(cursor.fetchone()[0]).parent()
    assert server is not None
    total = time.process_time() + sum(server.cpu_times()[:4])
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:2])
    return total
