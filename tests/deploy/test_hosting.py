"""The hosting files, as far as they can be tried without a container engine."""

import os
import signal
import subprocess
import sys
import tarfile
from fnmatch import fnmatch
from pathlib import Path

import yaml

from orbench_etl.store.settings import Settings
from tests.support.shared import ROOT


def test_all_that_the_image_copies_exists_and_reaches_the_builder():
    lines = (ROOT / "deploy/Containerfile").read_text().splitlines()
    copied = [name for line in lines if line.startswith("COPY ") for name in line.split()[1:-1]]
    let_in = [line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")]

    assert "orbench_etl" in copied
    assert [x for x in copied if not ((ROOT / x).exists() and any(fnmatch(x, each) for each in let_in))] == []


def test_the_services_share_one_volume_and_pass_only_settings_that_exist():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    passed = {name[8:].lower() for x in services.values() for name in x["environment"] if name.startswith("ORBENCH_")}

    assert {name: x["volumes"] for name, x in services.items()} == {
        x: ["data:/data"] for x in ("schedule", "desk", "backup")
    }
    assert "contact" in passed
    assert passed <= set(Settings.model_fields)


def test_the_backup_script_backs_up_at_once_and_then_waits(home, tmp_path):
    environment = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "ORBENCH_HOME": str(home.path)}
    command = [ROOT / "deploy/backup.sh", tmp_path / "nightly backups"]
    with subprocess.Popen(
        command,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as script:
        said, is_waiting = script.stdout.readline(), script.poll() is None
        os.killpg(script.pid, signal.SIGKILL)

    assert (said.startswith("Backed up"), is_waiting) == (True, True), said
    [file] = (tmp_path / "nightly backups").iterdir()
    with tarfile.open(file) as backup:
        assert "backup.json" in backup.getnames()
