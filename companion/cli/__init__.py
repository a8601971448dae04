"""The `touchline` command.

Each command is the `command` in the module of its name. Those modules import NumPy, Qt and the like
inside the function, so that `--help` answers at once.
"""

import io
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import click
from click.core import ParameterSource

from touchline.companion.cli.options import library_option
from touchline.core.errors import TouchlineError

from . import commands


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        # A trailing underscore frees a Python keyword, as in import_.py.
        return [module.name.rstrip("_").replace("_", "-") for module in iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        modules = dict(zip(self.list_commands(ctx), iter_modules(commands.__path__), strict=True))
        if cmd_name not in modules:
            return None
        found: click.Command = import_module(f"{commands.__name__}.{modules[cmd_name].name}").command
        return found

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TouchlineError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, invoke_without_command=True)
@click.version_option(package_name="touchline")
@library_option
@click.pass_context
def main(context: click.Context, library_folder: Path) -> None:
    """GPS vests for volunteer football coaches. With no command, opens the window."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows has no room for some names' letters
    if context.invoked_subcommand is None:
        from touchline.companion.views.app import run_window

        run_window(library_folder)
    elif context.get_parameter_source("library_folder") is ParameterSource.COMMANDLINE:
        raise click.UsageError(
            f"Put --library after the command: touchline {context.invoked_subcommand} --library DIR"
        )
