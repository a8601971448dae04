from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--import", "source", type=FILE, help="Add the tags in a CSV or XLSX file. None is doubled.")
@click.option("--export", "target", type=FILE, help="Write the tags to a .csv or .xlsx file.")
@click.option("--session", "session_id", type=int, help="Only this session, by its number in `sessions`.")
@library_option
@json_option
def command(
    source: Path | None, target: Path | None, session_id: int | None, library_folder: Path, as_json: bool
) -> None:
    """List, import or export tagged events."""
    from touchline.companion.cli.output import console, print_json, print_table
    from touchline.companion.cli.present import refreshed_library
    from touchline.companion.reports.tables import write_table
    from touchline.companion.reports.tags import imported, tags_table
    from touchline.companion.words import count
    from touchline.core.library.said.tag_import import import_tags
    from touchline.core.span import ALWAYS

    library = refreshed_library(library_folder)
    spans = {None: ALWAYS} | {summary.id: summary.span for summary in library.sessions()}
    if session_id not in spans:
        raise click.ClickException(f"There is no session {session_id}. `touchline sessions` lists them.")
    result: dict[str, object] = {}
    lines = []
    if source:
        new, known = import_tags(library, source)
        result |= {"added": new, "known": known}
        lines.append(imported(new, known))
    if target or not source:
        table = tags_table(library, spans[session_id])
        result["tags"] = [dict(zip(table.headers, row, strict=True)) for row in table.rows]
        if target:
            write_table(target, table)
            lines.append(f"Wrote {count(len(table.rows), 'tag')} to {target}.")
        elif not table.rows:
            lines.append("There are no tags yet. Tap them in on the Tagging page, or use --import.")
    if as_json:
        print_json(result)
    elif lines:
        console().print("\n".join(lines))
    else:
        rows = (["" if cell is None else str(cell) for cell in row] for row in table.rows)
        print_table(table.headers, rows, text_columns=5)
