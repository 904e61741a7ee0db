import os
import runpy
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

GUARD = Path(__file__).parent / "loopback_only"
runpy.run_path(str(GUARD / "sitecustomize.py"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(GUARD), os.environ.get("PYTHONPATH")]))

# A developer's own home, database and tokens must never reach a test.
for name in list(os.environ):
    if name.startswith("ORBENCH_") or name in ("DAGSTER_HOME", "HF_TOKEN", "GITHUB_TOKEN"):
        del os.environ[name]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def home(tmp_path):
    from orbench_etl.store.home import Home

    with Home.open(tmp_path / "home") as opened:
        yield opened
