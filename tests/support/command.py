"""The `orbench` command, run as a user runs it."""

import io
import json
import signal
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout

import pytest

COMMAND = [sys.executable, "-m", "orbench_etl"]


def orbench(*arguments, code=0, **options):
    """In a process of its own. Takes the options of `subprocess.run`."""
    result = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=600, **options)
    return _checked(result, code)


def orbench_json(*arguments, **options):
    return _json_lines(orbench(*arguments, "--json", **options))


def run_main(*arguments, code=0, input="", cwd="."):
    """The same entry point in this process, which saves the seconds that its imports take."""
    from orbench_etl.cli.main import main

    out, err = io.StringIO(), io.StringIO()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    with pytest.MonkeyPatch.context() as patch, chdir(cwd), redirect_stdout(out), redirect_stderr(err):
        patch.setattr(sys, "argv", ["orbench", *map(str, arguments)])
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode())))
        try:
            with pytest.raises(SystemExit) as stopped:
                main()
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
    return _checked(subprocess.CompletedProcess(arguments, stopped.value.code, out.getvalue(), err.getvalue()), code)


def run_main_json(*arguments, **options):
    return _json_lines(run_main(*arguments, "--json", **options))


def _checked(result, code):
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == code, result.stdout + result.stderr
    return result


def _json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
