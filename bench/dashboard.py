"""How long `/ops/` takes as the metrics grow tenfold. The rows are made up, in SQL."""

import time
from pathlib import Path
from statistics import median

from django.core.management import call_command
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


def run(data: Path) -> bool:
    call_command("collectstatic", interactive=False, verbosity=0)
    courses = [Course.objects.create(slug=f"bench-{n}", title=f"Bench {n}") for n in range(COURSES)]
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.create_superuser("bench@example.com"))
    table, usual = [["Metric rows", "Days", "First roll-up, s", *(f"{p}, ms" for p in PAGES)]], []
    for rows, days in SIZES:
        fill(courses, rows, days)
        started = time.perf_counter()
        roll_up()
        rolling = time.perf_counter() - started
        loads = [_seconds(client, address) for address in PAGES.values()]
        usual.append(loads[0])
        table.append([f"{rows:,}", str(days), f"{rolling:.1f}", *(f"{s * 1e3:.0f}" for s in loads)])
    print_table(table)
    return max(usual) < MOST_SECONDS and usual[1] < MOST_GROWTH * usual[0]


def _seconds(client: Client, address: str) -> float:
    times = []
    for _load in range(LOADS):
        started = time.perf_counter()
        response = client.get(address)
        times.append(time.perf_counter() - started)
        assert response.status_code == 200, response.status_code
    return median(times)
