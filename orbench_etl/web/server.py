"""Listens on an address, and runs the server there."""

import errno
import socket

import uvicorn
from fastapi import FastAPI

from orbench_etl.domain.errors import OrbenchError
from orbench_etl.web.auth.access import LOOPBACK

_SECONDS_TO_FINISH = 10


def listen(host: str, port: int) -> socket.socket:
    """Bound before the server starts, so that a taken port is a plain error and port 0 can be reported."""
    name = host.strip("[]")
    try:
        listener = socket.create_server((name, port), family=socket.AF_INET6 if ":" in name else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise OrbenchError(f"Port {port} is in use. Choose another with --port.") from error
        raise OrbenchError(f"Cannot listen on {host}, port {port}: {error}. Check --host and --port.") from error
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(address, address)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: FastAPI) -> uvicorn.Server:
    """Run it with `.run([listener])`."""
    config = uvicorn.Config(app, log_level="warning", server_header=False, timeout_graceful_shutdown=_SECONDS_TO_FINISH)
    return uvicorn.Server(config)
