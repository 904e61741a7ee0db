"""Where the home is when no option names it."""

import os
from pathlib import Path

HOME_VARIABLE = "ORBENCH_HOME"


def default_home_path() -> Path:
    return Path(os.environ.get(HOME_VARIABLE) or "orbench-home").expanduser()
