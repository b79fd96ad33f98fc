import subprocess
import sys

import pytest

from pandu.embedded.spawn import python_environment

pytestmark = pytest.mark.quick

# Each thread outlives its photo, as gunicorn's do, and so keeps an arena of its own.
DECODE_IN_THREADS = """
import psutil
from concurrent.futures import ThreadPoolExecutor
from PIL import Image

before = psutil.Process().memory_info().rss
threads = [ThreadPoolExecutor(1) for _ in range(6)]
for thread in threads:
    thread.submit(lambda: Image.new("RGB", (2500, 2500), "red").size).result()
print(psutil.Process().memory_info().rss - before)
"""
PHOTO_BYTES = 2500 * 2500 * 4


def test_a_child_gives_the_memory_of_photos_back():
    command = [sys.executable, "-c", DECODE_IN_THREADS]

    assert int(subprocess.check_output(command, env=python_environment())) < PHOTO_BYTES
