"""The `kbbuild` command: finds its subcommands and turns errors into messages."""

import atexit
import gc
import os
import pkgutil
from importlib import import_module
from typing import Any

import click

from kbbuild.cli import commands
from kbbuild.errors import BuildError, choose_from


class Commands(click.Group):
    """The modules of `kbbuild.cli.commands`, each loaded when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in (names := self.list_commands(ctx)):
            ctx.fail(f"no command `{cmd_name}`. {choose_from(cmd_name, names)}")
        return import_module(f"{commands.__name__}.{cmd_name}").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        found = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, c.get_short_help_str(70)) for name, c in found.items() if not c.hidden]
            )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BuildError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly when the reader, such as `head`, has had enough
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(
                f"{place}{error.strerror or error}. Check the path, its permissions and the "
                "free disk space."
            ) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kbbuild")
def main() -> None:
    """Build a terminology knowledge base from a folder of documents.

    Start with `kbbuild init DIR`, put documents in DIR/data/corpus, and run `kbbuild build`
    there. For a term list alone, run `kbbuild terms PATH`.
    """
    # Sums in BLAS vary with its threads; stages use the cores through blocks of work instead.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    # Imports and tables make many objects and few cycles, so collections find next to nothing.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
