"""Simulated days that several tests share."""

from functools import cache

from touchline.core.simulation import MatchPlan, simulate, to_nmea


@cache
def small_match(seed=0, **plan):
    """Seven a side, in two short halves."""
    usual = {"team_size": 7, "age": "youth", "periods_min": (15, 15), "half_time_min": 6, "warm_up_min": 6}
    return simulate(MatchPlan(**usual | {"substitutes": 1, "injuries": 0} | plan), seed=seed)


def write_vests(day, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for fixes in day.vests:
        (folder / f"{fixes.name}.nmea").write_bytes(to_nmea(fixes))
    return folder
