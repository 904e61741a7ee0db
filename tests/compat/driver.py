"""Runs inside either version, and uses only what both offer. It answers one JSON line with another.

One process serves every command, because starting one costs more than most commands do.
"""

import io
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress

import typer.main

import orbench_etl
from orbench_etl.cli.main import app, main


def package():
    return orbench_etl.__path__[0]


def command(*arguments):
    sys.argv, code = ["orbench", *arguments], 0
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            main()
        except SystemExit as stop:
            code = stop.code or 0
    return code, out.getvalue(), err.getvalue()


def commands(group=None, path="orbench"):
    """Each command's parameters: the spellings of each, or an argument's position, and whether it is required."""
    group = group or typer.main.get_command(app)
    arguments = [each for each in group.params if each.param_type_name == "argument"]
    parameters = {f"argument {place}": each.required for place, each in enumerate(arguments, 1)}
    for option in (each for each in group.params if each not in arguments):
        parameters |= dict.fromkeys([*option.opts, *option.secondary_opts], option.required)
    found = {path: parameters}
    with suppress(AttributeError):
        for name, each in group.commands.items():
            found |= commands(each, f"{path} {name}")
    return found


def dagster_names(home):
    os.environ["ORBENCH_HOME"] = home
    from orbench_etl.definitions import defs

    loaded = defs().get_repository_def()
    graph = loaded.asset_graph
    return [
        *(f"asset {key.to_user_string()}" for key in graph.get_all_asset_keys()),
        *(f"check {key.to_user_string()}" for key in graph.asset_check_keys),
        *(f"job {name}" for name in loaded.job_names if not name.startswith("__")),
        *(f"schedule {each.name}" for each in loaded.schedule_defs),
        *(f"sensor {each.name}" for each in loaded.sensor_defs),
    ]


if __name__ == "__main__":
    requests, answers = sys.stdin, os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for line in requests:
        name, *arguments = json.loads(line)
        print(json.dumps(globals()[name](*arguments)), file=answers, flush=True)
