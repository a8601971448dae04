"""A provider's tracking of both teams and the ball, through kloppy."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from touchline.core.arrays import Floats, Ints, mean_where
from touchline.core.frames import Frames
from touchline.core.readers.reading import UnreadableFile

STEP_S = 0.2
BREAK_S = 15 * 60
USUAL_KICK_OFF = time(12, tzinfo=UTC)
SHOOT_OUT = 5


class Provider(NamedTuple):
    loader: str
    files: str
    """What the loader takes, in order."""
    options: Mapping[str, float] = MappingProxyType({"sample_rate": 1 / 5})


PROVIDERS = {
    "hawkeye": Provider("hawkeye.load", "BALL_FOLDER CENTROID_FOLDER [META]"),
    "metrica": Provider("metrica.load_tracking_csv", "HOME AWAY"),
    "metrica-epts": Provider("metrica.load_tracking_epts", "META RAW"),
    "pff": Provider("pff.load_tracking", "META ROSTERS RAW"),
    "secondspectrum": Provider("secondspectrum.load", "META RAW [MORE_META]"),
    "signality": Provider("signality.load", "META RAW_FOLDER VENUE"),
    "skillcorner": Provider("skillcorner.load", "META RAW", {"sample_rate": 1 / 2}),
    "sportec": Provider("sportec.load_tracking", "META RAW"),
    "statsperform": Provider(
        "statsperform.load_tracking",
        "MA1 MA25",
        {"sample_rate": 1 / 2, "pitch_length": 105, "pitch_width": 68},
    ),
    "tracab": Provider("tracab.load", "META RAW"),
}


@dataclass(frozen=True, eq=False)
class Tracking:
    frames: Frames
    period_starts_s: dict[int, float]
    """By the provider's number for the period: when its clock stood at 0."""
    dated: bool
    """If not, the match is placed on 1 January 1970."""


def read_tracking(
    provider: str, paths: Sequence[Path], team: str = "home", day: date | None = None
) -> Tracking:
    """As `from_kloppy`, from the files that `PROVIDERS` lists."""
    if provider.lower() not in PROVIDERS:
        raise UnreadableFile(f"{provider} is no known provider. Choose from {', '.join(PROVIDERS)}.")
    loader, files, options = PROVIDERS[provider.lower()]
    advice = f"For {provider}, give {files}, in that order."
    if not len(files.split()) - files.count("[") <= len(paths) <= len(files.split()):
        raise UnreadableFile(f"That is the wrong number of files. {advice}")
    module, function = loader.split(".")
    try:
        load = getattr(import_module(f"kloppy.{module}"), function)
    except ImportError as error:
        raise UnreadableFile("Providers' tracking needs kloppy. Run: pip install kloppy") from error
    try:
        with warnings.catch_warnings(action="ignore"):
            # kloppy would fetch anything that looks like an address, which an absolute path never does.
            dataset = load(*(path.resolve(strict=True) for path in paths), **options)
    except Exception as error:  # its parsers raise whatever a wrong file runs into
        raise UnreadableFile(
            f"{', '.join(map(str, paths))}: kloppy cannot read these ({error}). {advice}"
        ) from error
    # kloppy 3.19 turns the y of Metrica's CSV upwards, yet says that it points down.
    return from_kloppy(dataset, team, day, mirrored=provider.lower() == "metrica")


def from_kloppy(
    dataset: Any, team: str = "home", day: date | None = None, *, mirrored: bool = False
) -> Tracking:
    """Any kloppy `TrackingDataset` at about 5 Hz, as the "home" or the "away" team sees it.

    `day` overrides the dataset's own. Breaks are given 15 minutes, since few providers time them.
    """
    metadata = dataset.metadata
    kick_off = datetime.combine(day, USUAL_KICK_OFF) if day else metadata.date
    records = [record for record in dataset.frames if record.period and record.period.id < SHOOT_OUT]
    rows, time_s, period, starts_s = _clock(records, kick_off.timestamp() if kick_off else 0)
    records = [records[row] for row in rows]
    ours, theirs = sorted(metadata.teams, key=lambda one: one.ground.value != team)
    (names, our_xy), (_, their_xy) = _squad(records, ours), _squad(records, theirs)
    if not names:
        raise UnreadableFile(f"This tracking has no positions of the {team} team. Check the files.")
    ball_xy = np.array([_xy(record.ball_coordinates) for record in records], dtype=float)[:, None]
    size_m = np.array(
        [metadata.pitch_dimensions.pitch_length or 105, metadata.pitch_dimensions.pitch_width or 68]
    )
    scale_m = size_m * [1, -1 if mirrored else 1]
    ours_m, theirs_m, ball_m = (_centred(xy, metadata) * scale_m for xy in (our_xy, their_xy, ball_xy))
    turn = np.array([_turn(ours_m[period == one], theirs_m[period == one]) for one in np.unique(period)])
    ours_m, theirs_m, ball_m = (xy_m * turn[period, None, None] for xy_m in (ours_m, theirs_m, ball_m))
    possession = np.array([_possession(record, ours) for record in records])
    frames = Frames(
        time_s, period, names, ours_m, float(size_m[0]), float(size_m[1]), theirs_m, ball_m[:, 0], possession
    )
    return Tracking(frames, starts_s, kick_off is not None)


def _clock(records: Sequence[Any], start_s: float) -> tuple[Ints, Floats, Ints, dict[int, float]]:
    """The rows to keep, their times and periods, and each period's start."""
    if not records:
        raise UnreadableFile("This tracking has no frames of play. Check the files.")
    number = np.array([record.period.id for record in records])
    clock_s = np.array([record.timestamp.total_seconds() for record in records])
    kept, starts_s = [], {}
    for one in np.unique(number).tolist():
        times_s, first = np.unique(clock_s[number == one], return_index=True)
        every = max(1, round(STEP_S / np.median(np.diff(times_s)))) if len(first) > 1 else 1
        kept.append(np.flatnonzero(number == one)[first[::every]])
        starts_s[one] = start_s = float(np.ceil(start_s))
        start_s += times_s[-1] + BREAK_S
    rows, period = np.concatenate(kept), np.repeat(np.arange(len(kept)), list(map(len, kept)))
    return rows, clock_s[rows] + np.array(list(starts_s.values()))[period], period, starts_s


def _squad(records: Sequence[Any], team: Any) -> tuple[tuple[str, ...], Floats]:
    """Those on the team sheet who were seen. A name ends in the shirt number, which markers show."""
    column = {player.player_id: index for index, player in enumerate(team.players)}
    xy = np.full((len(records), len(team.players), 2), np.nan)
    for row, record in enumerate(records):
        for player, data in record.players_data.items():
            if player.player_id in column and player.team is team:
                xy[row, column[player.player_id]] = _xy(data.coordinates)
    seen = np.flatnonzero(~np.isnan(xy).all(axis=(0, 2)))
    players = [team.players[index] for index in seen]
    return tuple(f"{player.name or team.name} {player.jersey_no}" for player in players), xy[:, seen]


def _xy(point: Any) -> tuple[float | None, float | None]:
    return (None, None) if point is None else (point.x, point.y)


def _centred(xy: Floats, metadata: Any) -> Floats:
    """From -0.5 to 0.5 along each side of the pitch, with +y up."""
    x, y = metadata.pitch_dimensions.x_dim, metadata.pitch_dimensions.y_dim
    downwards = metadata.coordinate_system.vertical_orientation.name == "TOP_TO_BOTTOM"
    centred = (xy - [x.min, y.min]) / [x.max - x.min, y.max - y.min] - 0.5
    return np.asarray(centred * [1, -1 if downwards else 1])


def _turn(ours_m: Floats, theirs_m: Floats) -> int:
    """A team stands nearer its own goal than the other does. kloppy often judges by one frame."""
    our_x_m, their_x_m = (
        np.nan_to_num(mean_where(x_m, ~np.isnan(x_m), axis=0))
        for x_m in (ours_m[..., 0].ravel(), theirs_m[..., 0].ravel())
    )
    return 1 if our_x_m <= their_x_m else -1


def _possession(record: Any, ours: Any) -> float:
    if record.ball_state is not None and record.ball_state.name == "DEAD":
        return 0
    if record.ball_owning_team is None:
        return np.nan
    return 1 if record.ball_owning_team is ours else -1
