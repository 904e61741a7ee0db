"""A task for worker processes that misbehaves as its input says."""

import logging
import os
import re
import signal
import sys
import time
from pathlib import Path

_kept = []


def obey(data, **_):
    order, _, argument = data.decode().partition(" ")
    if order == "hang":
        if argument:
            Path(argument).write_text(str(os.getpid()))
        re.fullmatch(r"(a+)+b", "a" * 200)
    if order == "grow":
        while True:
            _kept.append(b"x" * 5_000_000)
            time.sleep(0.002)
    if order == "keep":
        _kept.append(b"x" * int(argument) * 2**20)
    if order == "crash":
        os.kill(os.getpid(), signal.Signals[argument])
    if order == "raise":
        raise ValueError("no such thing")
    if order == "steps":
        for step in range(1, int(argument) + 1):
            logging.getLogger("orbench_etl.progress").info("Step %s", step)
            time.sleep(0.01)
    if order == "chatter":
        print("noise", flush=True)
    if order == "modules":
        return sorted(sys.modules)
    return os.getpid()
