"""The memory of a warm site that serves the demo."""

from bench.common import course_folders
from bench.load import site
from bench.load.runner import MOST_MEGABYTES
from bench.peers import traffic
from bench.peers.contest import Measure, Setup
from bench.peers.footprint import warm_megabytes

QUESTIONS = 15


def measure(setup: Setup) -> list[Measure]:
    course = site.import_folder(course_folders(setup.data)["demo"], "demo")
    questions = [label["message"] for label in traffic.openings(setup.data, "demo")[:QUESTIONS]]
    return [Measure("Memory of `up`, MB", warm_megabytes(course, questions), most=MOST_MEGABYTES)]
