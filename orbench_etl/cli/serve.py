"""`orbench serve`: the latest release, the read API and the review desk."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from orbench_etl.cli.common import HomeOption, note, open_home, say

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs accounts.")] = "127.0.0.1",
    require_login: Annotated[bool, typer.Option("--require-login", help="Ask for accounts on loopback too.")] = False,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A host name to answer to, such as a proxy's. Repeatable.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Serve the latest release at /, the review desk at /review and the read API at /api/v1."""
    from orbench_etl.web.app import create_app
    from orbench_etl.web.auth.access import access_for
    from orbench_etl.web.server import listen, server_for, url_of

    with open_home(home) as opened:
        access = access_for(opened, host, require_login=require_login, allowed_hosts=allow_host or ())
        server = server_for(create_app(opened, access))
        with listen(host, port) as listener, suppress(KeyboardInterrupt):
            url = url_of(listener)
            say(f"Review desk  {url}/review\nRelease      {url}/\nRead API     {url}/api/v1/scores")
            sys.stdout.flush()
            note(f"Serving {opened.path}, {'with' if access.require_login else 'without'} accounts. Ctrl+C stops it.")
            server.run([listener])
