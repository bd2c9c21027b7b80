"""`kbbuild serve`."""

from contextlib import suppress
from pathlib import Path

import click

_SHORTEST_TOKEN = 12


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="Default 8000; 0: any.")
@click.option(
    "--host",
    default="127.0.0.1",
    help="The address to listen on. Any but loopback is read-only, unless a token is set.",
)
@click.option(
    "--allow-host",
    "names",
    metavar="NAME",
    multiple=True,
    help="A further host name that clients use, such as a proxy's. Read-only without a token.",
)
@click.option(
    "--token",
    envvar="KBBUILD_TOKEN",
    help="The secret that lets a browser review and rebuild. Best given as KBBUILD_TOKEN.",
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 86400, min_open=True),
    default=30,
    help="How long a query may run. Default 30.",
)
@click.option(
    "--max-rows",
    type=click.IntRange(1),
    default=1_000_000,
    help="The most rows or triples in an answer. Default 1,000,000.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def command(
    port: int,
    host: str,
    names: tuple[str, ...],
    token: str | None,
    timeout: float,
    max_rows: int,
    no_browser: bool,
) -> None:
    """Browse, review and query the knowledge base in a browser.

    The SPARQL endpoint is /sparql. Decisions are written to data/curation.csv.
    """
    import sys
    import webbrowser
    from threading import Thread

    from kbbuild.api.query_pool import Limits
    from kbbuild.locations import find_root
    from kbbuild.web.access import Access
    from kbbuild.web.app import create_app, listen, server

    if sys.platform == "win32":
        raise click.ClickException("serve: Windows cannot fork its query workers. Run it in WSL.")
    if token is not None and len(token) < _SHORTEST_TOKEN:
        raise click.UsageError(f"the token needs at least {_SHORTEST_TOKEN} characters.")
    access = Access(host, names, token)
    app = create_app(find_root(Path.cwd()), access, Limits(timeout, max_rows))
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "": "127.0.0.1"}.get(host, host)
        shown = f"[{shown}]" if ":" in shown and "[" not in shown else shown
        address = f"http://{shown}:{listener.getsockname()[1]}/"
        mode = "" if access.is_private or token else " (read-only)"
        click.echo(f"Workbench: {address}{mode}\nSPARQL:    {address}sparql\nCtrl-C stops it.")
        if not no_browser and access.is_private and sys.stdout.isatty():
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server(app).run([listener])
