"""The value model's estimates for a match, as JSON and as words."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from touchline.companion import words
from touchline.companion.reports.as_json import Json, moment_json

if TYPE_CHECKING:
    from touchline.core.value.vest.contribution import Contribution
    from touchline.core.value.vest.phases import Phase
    from touchline.core.value.vest.story import Story

MOMENTUM_EVERY_S = 60


def story_json(story: Story) -> Json:
    session, frames = story.analysis.session, story.analysis.frames

    def moments(*, ours: bool) -> list[Json]:
        return [
            moment_json("time", frames.time_s[one.frame], session) | {"chance": round(one.chance, 4)}
            for one in story.moments(ours=ours)
        ]

    with_ball, without_ball = map(_phase, story.phases())
    return {
        "possession_share": _known(story.possession(), 3),
        "possession_share_by_period": [_known(story.possession(period), 3) for period in session.periods],
        "momentum_by_minute": [
            _known(lead, 5) for lead in story.momentum[MOMENTUM_EVERY_S // 2 :: MOMENTUM_EVERY_S].tolist()
        ],
        "moments_for": moments(ours=True),
        "moments_against": moments(ours=False),
        "with_ball": with_ball,
        "without_ball": without_ball,
        "off_ball": [_player(*pair) for pair in zip(frames.names, story.contributions(), strict=True)],
    }


def story_lines(story: Story) -> list[str]:
    session = story.analysis.session
    shares = (words.share(story.possession(period)) for period in session.periods)
    by_period = ", ".join(
        f"{name.lower()} {share}" for name, share in zip(words.period_names(session), shares, strict=True)
    )
    lines = [f"Possession: {words.share(story.possession())} ({by_period})"]
    for name, phase in zip(words.PHASES, story.phases(), strict=True):
        size = " by ".join(words.figure(phase.shape.get(key)) for key in ("length_m", "width_m"))
        lines.append(f"{name}: {words.rough_formation(phase.formation)}, {size} m")
    for whose, ours in (("Our", True), ("Their", False)):
        moments = (
            f"{words.played(one.frame)} ({words.chance(one.chance)})" for one in story.moments(ours=ours)
        )
        lines.append(f"{whose} big moments: {', '.join(moments) or 'none'}")
    return lines


def _known(value: float | None, digits: int) -> float | None:
    return None if value is None or math.isnan(value) else round(value, digits)


def _phase(phase: Phase) -> Json:
    return {"formation": phase.formation} | {name: round(mean, 1) for name, mean in phase.shape.items()}


def _player(name: str, adds: Contribution | None) -> Json:
    return {
        "name": name,
        "attack_goals_per_hour": adds and round(adds.attack, 3),
        "defence_goals_per_hour": adds and round(adds.defence, 3),
    }
