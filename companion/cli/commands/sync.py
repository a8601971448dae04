"""`touchline sync`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from touchline.companion.cli.options import json_option, library_option
from touchline.companion.cli.output import console, print_json, print_table, warn
from touchline.companion.cli.upkeep import tidy_up
from touchline.core.errors import TouchlineError

if TYPE_CHECKING:
    from touchline.companion.vests.sync import Outcome
    from touchline.companion.vests.transport import Transport


@click.command()
@library_option
@click.option("--port", "ports", multiple=True, help="Only this serial port. May be given more than once.")
@click.option("--bluetooth/--no-bluetooth", default=True, help="Whether to look for vests by radio too.")
@json_option
def command(library_folder: Path, ports: tuple[str, ...], bluetooth: bool, as_json: bool) -> None:
    """Pull the logs from every vest in reach."""
    from touchline.companion.vests.ble import BluetoothUnavailable, find_ble
    from touchline.companion.vests.sync import Result
    from touchline.companion.vests.usb import NO_VESTS, usb_transports
    from touchline.core.library.library import Library

    transports: list[Transport] = [*usb_transports(ports)]
    no_bluetooth = ""
    if bluetooth and not ports:
        try:
            transports += find_ble()
        except BluetoothUnavailable as error:
            no_bluetooth = str(error)
    outcomes = _sync_with_progress(library_folder, transports) if transports else []
    # Other boards share the vests' USB ids, so silence is a failure only on a port that was asked for.
    outcomes = [outcome for outcome in outcomes if ports or outcome.result is not Result.NOT_A_VEST]
    if not outcomes:
        raise TouchlineError(f"{NO_VESTS} {no_bluetooth}".strip())
    if no_bluetooth:
        warn(no_bluetooth)
    _show(outcomes, as_json)
    tidy_up(Library(library_folder))
    if failures := [outcome.message for outcome in outcomes if outcome.result is not Result.SYNCED]:
        raise TouchlineError("\n".join(failures))


def _sync_with_progress(library_folder: Path, transports: "list[Transport]") -> "list[Outcome]":
    from rich import progress

    from touchline.companion.vests.sync import Progress, sync
    from touchline.core.library.database import Database

    errors = console(stderr=True)
    name = progress.TextColumn("{task.description}", markup=False)
    columns = (name, progress.BarColumn(), progress.DownloadColumn())
    with progress.Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bars:
        tasks = {each.place: bars.add_task(each.place, total=None, visible=False) for each in transports}

        def show(event: Progress) -> None:
            if event.label:
                done, total = event.done_bytes, event.total_bytes or None
                bars.update(
                    tasks[event.place], description=event.label, completed=done, total=total, visible=True
                )

        return sync(Database(library_folder), transports, on_progress=show)


def _show(outcomes: "list[Outcome]", as_json: bool) -> None:
    outcomes = sorted(outcomes, key=lambda outcome: outcome.label or outcome.place)
    if as_json:
        print_json({"vests": [{k: v for k, v in asdict(each).items() if k != "status"} for each in outcomes]})
    else:
        rows = [(o.label or "?", o.place, o.result.value, f"{o.new_bytes / 1000:.1f}") for o in outcomes]
        print_table(("Vest", "Link", "Result", "New kB"), rows, text_columns=3)
    for outcome in outcomes:
        for note in outcome.notes:
            warn(f"{outcome.label}: {note}")
