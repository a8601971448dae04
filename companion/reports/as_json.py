"""The JSON that `analyse`, `demo` and `sessions` print. docs/commands.md lists the fields."""

from collections.abc import Callable
from dataclasses import asdict

from touchline.core.analysis import Analysis, Part
from touchline.core.clock import to_text
from touchline.core.load.running import Load
from touchline.core.session.session import Session
from touchline.core.span import Span
from touchline.core.tactics.shape import Shape, Summary

Json = dict[str, object]


def session_json(analysis: Analysis) -> Json:
    session = analysis.session
    is_match = session.kind == "match"
    periods = [
        _span(period, session) | {"attack_bearing_deg": _rounded(period.attack_bearing_deg, 1)}
        for period in session.periods
    ]
    return {
        "kind": session.kind,
        "simulated": session.simulated,
        **_span(session.span, session),
        "pitch": _pitch(session),
        "periods": periods if is_match else [],
        "drills": [] if is_match else [_span(drill, session) for drill in session.periods],
        **_tactics(analysis),
        "zones": analysis.zones.name,
        "players": [_player(analysis, column) for column in range(len(analysis.players))],
    }


def _pitch(session: Session) -> Json | None:
    pitch = session.pitch
    if pitch.source in ("area", "provider"):
        return None
    return {
        "lat": round(pitch.centre.lat_deg, 7),
        "lon": round(pitch.centre.lon_deg, 7),
        "length_m": round(pitch.length_m, 1),
        "width_m": round(pitch.width_m, 1),
        "bearing_deg": round(pitch.bearing_deg, 1),
        "source": pitch.source,
    }


def _tactics(analysis: Analysis) -> Json:
    lineup, shape = analysis.lineup, analysis.shape
    if not (lineup and shape):
        return {"formation": None, "team_size": None, "stretches": [], "shape": None}

    def summary(of: Summary) -> Json:
        leaders = {line: None if at is None else analysis.players[at].name for line, at in of.leaders.items()}
        return {name: _rounded(mean, 1) for name, mean in of.means.items()} | {"leaders": leaders}

    stretches = [
        {
            **_span(stretch.span, analysis.session),
            "formation": stretch.formation or "unclear",
            "probability": round(stretch.probability, 2) if stretch.clear else None,
            "unfilled_roles": stretch.unfilled if stretch.clear else [],
        }
        for stretch in lineup.stretches
    ]
    return {
        "formation": lineup.formation,
        "team_size": lineup.team_size,
        "stretches": stretches,
        "shape": _by_period(shape, summary),
    }


def _roles(analysis: Analysis, column: int) -> Json:
    result, shape = analysis.players[column], analysis.shape

    def summary(of: Summary) -> Json:
        return {name: _rounded(value, 2) for name, value in asdict(of.players[column]).items()}

    spells = [
        {
            **_span(spell, analysis.session),
            "role": spell.role,
            "probability": round(spell.probability, 2),
            "corrected": spell.corrected,
        }
        for spell in result.spells
    ]
    return {
        "role": result.role and result.role.role,
        "role_probability": result.role and round(result.role.probability, 2),
        "roles": spells,
        "shape": _by_period(shape, summary) if shape and spells else None,
    }


def _by_period(shape: Shape, summary: Callable[[Summary], Json]) -> Json:
    return summary(shape.whole) | {"by_period": [summary(period) for period in shape.by_period]}


def _player(analysis: Analysis, column: int) -> Json:
    result, session = analysis.players[column], analysis.session
    quality = result.quality
    return {
        "name": result.name,
        **_part(Part(result.load, result.peaks), session),
        **_roles(analysis, column),
        "zone_boundaries_ms": _rounded(result.boundaries_ms or None, 2),
        "minutes_by_hand": result.minutes_by_hand,
        "stints": [_span(stint, session) for stint in result.stints],
        "mean_position_m": _rounded(result.mean_position_m, 1),
        "quality": quality and {key: _rounded(value, 3) for key, value in asdict(quality).items()},
        "by_period" if session.kind == "match" else "by_drill": [
            _part(part, session) for part in result.by_period
        ],
    }


def _part(part: Part, session: Session) -> Json:
    peaks = [
        {
            "window_min": peak.window_min,
            "distance_m_per_min": round(peak.distance_m_per_min, 1),
            **moment_json("start", peak.start_s, session),
        }
        for peak in part.peaks
    ]
    return _load(part.load) | {"peaks": peaks}


def _load(load: Load) -> Json:
    return {
        key: _rounded(value, 1 if key.endswith(("_m", "_per_min")) else 2)
        for key, value in asdict(load).items()
    }


def _span(span: Span, session: Session) -> Json:
    return moment_json("start", span.start_s, session) | moment_json("end", span.end_s, session)


def moment_json(key: str, time_s: float, session: Session) -> Json:
    text = to_text(time_s, dated=session.dated)
    return {key: text} if session.dated else {key: None, f"{key}_time_of_day": text}


def _rounded(value: object, digits: int) -> object:
    if isinstance(value, tuple):
        return [_rounded(item, digits) for item in value]
    return round(value, digits) if isinstance(value, float) else value
