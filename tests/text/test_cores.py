import time

from text.encoding.cores import on_all_cores, processor_time


def compute(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass
    return seconds


def test_processor_time_counts_the_work_done_on_other_cores():
    before = processor_time()

    assert on_all_cores(compute, [0.02, 0.01]) == [0.02, 0.01]
    assert processor_time() - before >= 0.03
