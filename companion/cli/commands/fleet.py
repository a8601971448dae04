"""`touchline fleet`, and what the workshop's other commands share with it."""

from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import asdict
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

import click

from touchline.companion.cli.options import json_option, library_option
from touchline.companion.cli.output import console, print_json, print_table, warn
from touchline.core.clock import to_iso
from touchline.core.errors import TouchlineError

if TYPE_CHECKING:
    from touchline.companion.vests.workshop.bench import Outcome, Work
    from touchline.companion.vests.workshop.fleet import Member

ports_option = click.option(
    "--port", "ports", multiple=True, help="Only this serial port. May be given more than once."
)
STATUS_FIELDS = ("battery_mv", "battery_low", "card", "card_free_kb", "card_total_kb", "rate_hz")


@click.command()
@library_option
@ports_option
@json_option
def command(library_folder: Path, ports: tuple[str, ...], as_json: bool) -> None:
    """List the club's vests, and the health of those that are plugged in."""
    from touchline.companion.vests.usb import NO_VESTS
    from touchline.companion.vests.workshop.care import look
    from touchline.companion.vests.workshop.fleet import CELLS, fleet
    from touchline.core.library.database import Database
    from touchline.core.library.raw.logs import LogStore

    members = fleet(LogStore(Database(library_folder)), run(ports, look))
    if as_json:
        print_json({"vests": [_member_json(member) for member in members]})
    elif members:
        rows = [[text(member) for text in CELLS.values()] for member in members]
        print_table(list(CELLS), rows, text_columns=len(CELLS))
    else:
        console().print(NO_VESTS)
    for member in members:
        for advice in member.advice:
            warn(f"{member.name}: {advice}")


def run(ports: Sequence[str], work: "Work") -> "list[Outcome]":
    """On these ports, or else on all that may be vests, with a progress bar for each."""
    from rich import progress

    from touchline.companion.vests.usb import usb_transports
    from touchline.companion.vests.workshop.bench import Step, on_each
    from touchline.companion.vests.workshop.plugs import plugs_at

    plugs = plugs_at(transport.place for transport in usb_transports(ports))
    errors = console(stderr=True)
    columns = (progress.TextColumn("{task.description}", markup=False), progress.BarColumn())
    bars = progress.Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)
    with bars, redirect_stdout(StringIO()):  # mpremote prints what it did not expect
        rows = {plug: bars.add_task(plug.port, total=1) for plug in plugs}

        def show(step: Step) -> None:
            bars.update(
                rows[step.plug], description=f"{step.plug.port}: {step.doing}", completed=step.share or 0
            )

        return on_each(plugs, work, show)


def run_on_vests(ports: Sequence[str], work: "Work", as_json: bool) -> None:
    """Say how each fared, and fail if any did."""
    from touchline.companion.vests.usb import NO_VESTS

    # Other boards share the vests' USB ids, so silence is a failure only on a port that was asked for.
    outcomes = [outcome for outcome in run(ports, work) if ports or not outcome.silent]
    if not outcomes:
        raise TouchlineError(NO_VESTS)
    if as_json:
        print_json({"vests": [_outcome_json(outcome) for outcome in outcomes]})
    else:
        for outcome in (outcome for outcome in outcomes if outcome.ok):
            click.echo(outcome.message)
    if failures := [outcome.message for outcome in outcomes if not outcome.ok]:
        raise TouchlineError("\n".join(failures))


def _outcome_json(outcome: "Outcome") -> dict[str, object]:
    identity = asdict(outcome.identity) if outcome.identity else {}
    return {
        "port": outcome.plug.port,
        **{name: identity.get(name) for name in ("vest_id", "label", "firmware")},
        "ok": outcome.ok,
        "message": outcome.message,
        **({"parts": outcome.parts} if outcome.parts else {}),
    }


def _member_json(member: "Member") -> dict[str, object]:
    facts = (asdict(member.identity) if member.identity else {}) | (
        asdict(member.status) if member.status else {}
    )
    return {
        "vest_id": member.vest_id,
        "label": member.name if member.vest_id else None,
        "port": member.plug and member.plug.port,
        "state": member.state,
        **{name: facts.get(name) for name in ("board", "firmware", *STATUS_FIELDS)},
        "last_fix": member.last_fix_s and to_iso(member.last_fix_s),
        "last_sync": member.synced_s and to_iso(member.synced_s),
        "faults": member.faults,
    }
