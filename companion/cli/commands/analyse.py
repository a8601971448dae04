from pathlib import Path

import click

from touchline.companion.cli.options import json_option, paths_argument, zones_option
from touchline.core.load.zones import DEFAULT_ZONES, Zones


@click.command()
@paths_argument
@click.option(
    "--pitch",
    "corners_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A file with the latitude and longitude of the four corners, in any order.",
)
@click.option(
    "--period",
    "periods",
    multiple=True,
    metavar="START/END",
    help="Declares a match and one of its periods, as 2026-10-17T10:02Z/10:49. Repeat it for each.",
)
@zones_option
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.pdf",
    help="Write the coach's report: for each session, one page and then the detail.",
)
@click.option(
    "--timeline",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.csv",
    help="Write estimates of possession and of the chance of a goal for each second of a match.",
)
@click.option(
    "--value", is_flag=True, help="Add estimates of possession, big moments and off-ball contribution."
)
@json_option
def command(
    paths: tuple[Path, ...],
    corners_file: Path | None,
    periods: tuple[str, ...],
    zones: Zones | None,
    report: Path | None,
    timeline: Path | None,
    value: bool,
    as_json: bool,
) -> None:
    """Analyse files, or folders of files, without touching any library."""
    from touchline.companion.cli.output import warn
    from touchline.companion.cli.present import check_report_name, print_analyses, write_report
    from touchline.core.analysis import analyse
    from touchline.core.readers import read_corners, read_paths
    from touchline.core.session.declared import parse_periods
    from touchline.core.session.pitch import NotAPitch, Pitch

    if report:
        check_report_name(report)
    spans = parse_periods(periods)
    try:
        pitch = Pitch.from_corners(read_corners(corners_file)) if corners_file else None
        batch = read_paths(paths)
        failures = [str(error) for path, error in batch.failures.items() if path != corners_file]
        if not batch.readings:
            raise click.ClickException(
                "\n".join(failures) or "There are no files to analyse. Check the path."
            )
        notes = [f"{path}: {note}" for path, reading in batch.readings.items() for note in reading.notes]
        recordings = [fixes for reading in batch.readings.values() for fixes in reading.tracks]
        analyses = analyse(recordings, zones or DEFAULT_ZONES, pitch=pitch, periods=spans)
    except NotAPitch as error:
        raise NotAPitch(f"{corners_file}: {error}") from error
    for message in failures + notes:
        warn(message)
    stories = []
    if timeline or value or report:
        from touchline.core.value.vest.story import tell_story

        stories = [tell_story(analysis) for analysis in analyses]
    if timeline:
        from touchline.companion.reports.timeline import write_timeline

        if timeline.resolve() in {path.resolve() for path in (*batch.readings, corners_file) if path}:
            raise click.ClickException(
                f"{timeline} is one of the files being read. Give the timeline another name."
            )
        write_timeline(timeline, stories)
    if report:
        from touchline.companion.reports.digest import gather_all

        write_report(
            report, [gather_all(one, story=story) for one, story in zip(analyses, stories, strict=True)]
        )
    print_analyses(analyses, stories if value else (), as_json=as_json, skipped=failures, notes=notes)
