import multiprocessing
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from orbench_etl.cli.common import progress_bar
from orbench_etl.pipeline.extraction import pool
from orbench_etl.pipeline.extraction.isolation import CallFailedError, Limits, WorkerStartError
from orbench_etl.pipeline.extraction.pool import read_contents, run_all
from tests.support.shared import ROOT
from tests.support.tasks import obey

ROOMY = Limits(seconds=60, memory_mb=1024)


def run(*orders, limits=ROOMY, count=1):
    results = dict(run_all(obey, enumerate(order.encode() for order in orders), limits, count))
    return [results[index] for index in range(len(orders))]


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


@pytest.mark.parametrize(
    ("order", "limits", "cause"),
    [
        ("hang", Limits(1, 1024), "time limit of 1 seconds"),
        ("steps 9999", Limits(0.3, 1024), "time limit of 0.3 seconds"),
        ("grow", Limits(60, 150), "memory limit of 150 MB"),
        ("crash SIGSEGV", ROOMY, "crashed with status -11"),
        ("crash SIGKILL", ROOMY, "was killed"),
        ("raise", ROOMY, "ValueError: no such thing"),
    ],
)
def test_a_bad_input_costs_only_itself(order, limits, cause):
    before, bad, after = run("fine", order, "fine", limits=limits)
    assert isinstance(bad, CallFailedError)
    assert cause in str(bad)
    assert before != after
    assert is_gone(before)
    assert is_gone(after)


def test_one_process_serves_many_inputs_and_its_output_is_silenced(capfd):
    assert len(set(run(*["chatter"] * 50))) == 1
    assert capfd.readouterr() == ("", "")


def test_the_steps_within_one_input_are_shown(capsys):
    with progress_bar("Reading"):
        run("steps 2")
    assert capsys.readouterr().err == "Step 1\nStep 2\n"


def test_a_worker_that_has_grown_is_replaced_before_the_next_input():
    first, second = run("keep 100", "fine", limits=Limits(60, 400))
    assert isinstance(first, int)
    assert isinstance(second, int)
    assert first != second


def test_inputs_are_taken_only_as_results_are_used():
    taken = []
    items = ((taken.append(index), b"fine") for index in range(1000))
    results = run_all(obey, items, ROOMY, 2)
    _, pid = next(results)
    results.close()
    assert len(taken) == 4
    assert is_gone(pid)


def test_other_inputs_pass_a_hanging_one_and_leaving_early_ends_it(tmp_path):
    note = tmp_path / "pid"
    results = run_all(obey, enumerate([f"hang {note}".encode(), *[b"fine"] * 9]), Limits(600, 1024), 2)
    assert sorted(next(results)[0] for _ in range(9)) == list(range(1, 10))
    pid = int(eventually(lambda: note.exists() and note.read_text()))
    results.close()
    assert is_gone(pid)


def test_a_stuck_worker_ends_when_its_parent_is_killed(tmp_path):
    note = tmp_path / "pid"
    program = "import sys; from tests.pipeline.extraction.test_pool import run; run('hang ' + sys.argv[1])"
    with subprocess.Popen([sys.executable, "-c", program, str(note)], cwd=ROOT) as parent:
        pid = int(eventually(lambda: note.exists() and note.read_text()))
        parent.kill()
    assert eventually(lambda: is_gone(pid))


def test_batches_run_side_by_side_in_threads():
    with ThreadPoolExecutor(3) as threads:
        batches = list(threads.map(lambda _: run("fine", "fine"), range(3)))
    assert len({pid for batch in batches for pid in batch}) == 3


def test_a_daemonic_process_can_have_workers():
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    daemon = context.Process(target=lambda: results.put(run("fine")), daemon=True)
    daemon.start()
    daemon.join(60)
    assert daemon.exitcode == 0
    assert isinstance(results.get()[0], int)


def test_files_in_the_working_folder_do_not_shadow_modules(tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    (modules,) = run("modules")
    assert "signal" in modules
    assert not {"dagster", "scrapy", "sqlmodel"} & set(modules)


def test_a_worker_that_cannot_start_stops_the_batch_and_blames_no_document(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    with pytest.raises(WorkerStartError, match="could not start"):
        run("fine")


def test_a_document_over_the_time_limit_is_unreadable():
    from tests.support.small_files import html_table

    ((_, content),) = read_contents([("slow", ("<html>" + html_table() * 5000).encode())], seconds=0.05)
    assert "time limit" in content.cause
    assert [notice.name for notice in content.notices] == ["limit_reached"]


@pytest.mark.parametrize(("order", "logged"), [(b"raise", 'tasks.py", line'), (b"crash SIGSEGV", "")])
def test_a_fault_in_the_reader_is_reported_as_ours_and_not_as_a_limit(order, logged, monkeypatch, caplog):
    monkeypatch.setattr(pool, "content_of", obey)
    ((_, content),) = read_contents([("any", order)])
    assert content.cause.startswith("The reader has a fault")
    assert [notice.name for notice in content.notices] == ["reader_failed"]
    assert logged in caplog.text
