"""Fails any connection or name look-up beyond loopback. On PYTHONPATH, it holds in subprocesses too."""

import ipaddress
import sys


class BeyondLoopbackError(OSError):
    pass


def _is_loopback(host):
    host = host.decode() if isinstance(host, bytes) else host
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in (None, "", "localhost")


def guard(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if not _is_loopback(host):
        raise BeyondLoopbackError(f"tests may reach only loopback, not {host!r}")


sys.addaudithook(guard)
