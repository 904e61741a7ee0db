"""The `orbench` command, run as a user runs it."""

import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "orbench_etl"]


def orbench(*arguments, code=0, **options):
    result = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=600, **options)
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == code, result.stdout + result.stderr
    return result


def orbench_json(*arguments, **options):
    return [json.loads(line) for line in orbench(*arguments, "--json", **options).stdout.splitlines()]
