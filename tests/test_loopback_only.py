"""The guard is asked directly, so that nothing is sent even if it is broken."""

import subprocess
import sys

import pytest

ELSEWHERE = "elsewhere.invalid"


@pytest.mark.parametrize(
    "event", [("socket.connect", None, (ELSEWHERE, 80)), ("socket.getaddrinfo", ELSEWHERE, 80, 0, 0, 0)]
)
def test_reaching_beyond_loopback_fails(event):
    with pytest.raises(OSError, match="only loopback"):
        sys.audit(*event)


def test_the_guard_holds_in_subprocesses():
    code = f"import sys; sys.audit('socket.gethostbyname', {ELSEWHERE!r})"

    assert "only loopback" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
