"""On PYTHONPATH, this puts a process on the simulated web's clock, and a crawl's process on its network.

Every name resolves to one loopback address, which the crawler is made to take for a public one. Every connection to
that address reaches the simulated web's server, and the suite's guard against any other than loopback still holds.
Whenever a crawl has nothing to do but wait, the clock jumps to the end of the wait.
"""

import json
import mmap
import os
import runpy
import sys
import time
from pathlib import Path

import time_machine

runpy.run_path(str(Path(__file__).parents[2] / "loopback_only/sitecustomize.py"))

STAND_IN = "127.0.0.2"
SETUP = json.loads(os.environ["SIMULATED_WEB"])
with Path(SETUP["clock"]).open("r+b") as file:
    ahead = memoryview(mmap.mmap(file.fileno(), 8)).cast("d")
traveller = time_machine.travel(time.time() + ahead[0]).start()


def stub_the_network():
    import functools
    import ipaddress
    import socket

    from scrapy.core.downloader import contextfactory

    look_up, connect = socket.getaddrinfo, socket.socket.connect_ex

    def resolve(name, *rest, **more):
        return look_up("127.0.0.1" if name == "127.0.0.1" or name.endswith(".internal") else STAND_IN, *rest, **more)

    # Scrapy sets up TLS anew for every request, even on an open connection. Once for each host is the same, sooner.
    factory = contextfactory._ScrapyClientContextFactory
    factory.creatorForNetloc = functools.cache(factory.creatorForNetloc)
    socket.getaddrinfo = resolve
    socket.socket.connect_ex = lambda self, to: connect(self, ("127.0.0.1", SETUP["port"]) if to[0] == STAND_IN else to)
    ipaddress.IPv4Address.is_global = property(lambda self: str(self) == STAND_IN)


def skip_waits():
    import asyncio
    import selectors

    from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler

    working = set()
    monotonic, select = time.monotonic, selectors.DefaultSelector.select
    download, run_in_executor = HTTP11DownloadHandler.download_request, asyncio.BaseEventLoop.run_in_executor

    async def counted_download(self, request):
        working.add(request)
        try:
            return await download(self, request)
        finally:
            working.discard(request)

    def counted_thread(self, *arguments):
        working.add(future := run_in_executor(self, *arguments))
        future.add_done_callback(working.discard)
        return future

    def select_or_jump(self, timeout=None):
        if working or not timeout:
            return select(self, timeout)
        if not (events := select(self, 0)):
            ahead[0] += timeout
            traveller.shift(timeout)
        return events

    time.monotonic = lambda: monotonic() + ahead[0]
    HTTP11DownloadHandler.download_request = counted_download
    asyncio.BaseEventLoop.run_in_executor = counted_thread
    selectors.DefaultSelector.select = select_or_jump


if "orbench_etl.crawl" in sys.orig_argv:
    stub_the_network()
    skip_waits()
