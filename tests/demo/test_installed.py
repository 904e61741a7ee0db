"""The demo works outside the checkout. Installing reaches the package index, so it runs without the loopback guard."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.shared import ROOT

UV = Path(sys.executable).parent / "uv"

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not UV.exists(), reason="uv is absent; `make proofs` installs it")]


def uv(*arguments):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run([UV, "--quiet", *arguments], check=True, env=environment)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_works_when_installed_from(source, tmp_path):
    if source == "wheel":
        uv("build", "--out-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"orbench-etl @ git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is no git checkout")
    uv("venv", "--python", sys.executable, tmp_path / "env")
    uv("pip", "install", "--python", tmp_path / "env", "--constraints", ROOT / "constraints.txt", package)

    result = subprocess.run([tmp_path / "env/bin/orbench", "demo"], cwd=tmp_path, capture_output=True, text=True)

    assert result.returncode == 0, result.stderr
    assert "31 models" in result.stdout
    assert (tmp_path / "orbench-demo/site/latest/index.html").exists()
