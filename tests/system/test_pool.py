"""The pool of processes, with tasks that know nothing of games."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from tablerules.system import UserFacingError
from tablerules.system.pool import ProcessPool

HALF_AN_ANSWER = """
import os, pickle
def half(message, pipe):
    pipe.write(pickle.dumps(message)[:20])
    pipe.flush()
    os._exit(1)
if not os.path.exists("died"):
    open("died", "w")
    pickle.dump = half
"""


def code(text):
    return partial(exec, text, {})


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def pool(folder):
    with closing(ProcessPool(2)) as pool:
        yield pool


def test_a_task_is_run_again_if_its_worker_dies_in_mid_answer(pool):
    task = partial(eval, f"exec({HALF_AN_ANSWER!r}, {{}}) or 'x' * 100", {})
    assert pool.submit(task).result(60) == "x" * 100 and Path("died").exists()


def test_a_slow_task_holds_up_no_other_and_is_stopped_by_closing(pool):
    slow = pool.submit(partial(time.sleep, 600))
    assert pool.submit(os.getpid).result(60) != os.getpid()
    pool.close()
    assert isinstance(slow.exception(0), UserFacingError)


def test_a_topic_goes_back_to_its_worker(pool):
    wait = "import glob, os, time\nopen(f'{os.getpid()}.pid', 'w')\n"
    wait += "while len(glob.glob('*.pid')) < 2: time.sleep(0.01)"
    for both_busy in [pool.submit(code(wait), topic) for topic in "ab"]:
        both_busy.result(60)
    a, a_again, b, b_again = (pool.submit(os.getpid, topic).result(60) for topic in "aabb")
    assert a == a_again != b == b_again


def test_a_busy_worker_ends_with_a_parent_that_is_killed(folder):
    task = "import time; open('busy', 'w'); time.sleep(600)"
    program = "from functools import partial; from tablerules.system.pool import ProcessPool\n"
    program += f"ProcessPool(1).submit(partial(exec, {task!r})).result()"
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.DEVNULL) as parent:
        wait_for(Path("busy").exists)
        [worker] = psutil.Process(parent.pid).children()
        parent.send_signal(signal.SIGKILL)
    with suppress(psutil.NoSuchProcess):
        wait_for(lambda: worker.status() == psutil.STATUS_ZOMBIE)
