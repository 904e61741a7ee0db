import subprocess
import sys
import threading

HOLDER = """
import sys
from pathlib import Path
from orbench_etl.store.home import Home

with Home.open(Path(sys.argv[1])).lock("crawl"):
    print("held", flush=True)
    sys.stdin.read()
"""


def test_a_lock_keeps_another_process_waiting_until_its_holder_is_killed(either_home):
    taken = threading.Event()

    def take():
        with either_home.lock("crawl"), either_home.lock("crawl"):
            taken.set()

    command = [sys.executable, "-c", HOLDER, either_home.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        assert holder.stdout.readline() == "held\n"
        waiter = threading.Thread(target=take, daemon=True)
        waiter.start()
        with either_home.lock("publish"):
            assert not taken.wait(0.3)
        holder.kill()
    assert taken.wait(60)
    waiter.join()
