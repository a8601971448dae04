"""Made-up matches in Wyscout's form."""

import json

import polars as pl

ACCURATE, INACCURATE, GOAL, ASSIST, RED_CARD = 1801, 1802, 101, 301, 1701
PASS, SHOT, FOUL, SAVE, GOAL_KICK = 85, 100, 20, 90, 34
KEEPER = 1
SPOTS = {
    2: (33, 33),
    3: (33, 67),
    4: (48, 12),
    5: (48, 50),
    6: (48, 88),
    7: (62, 27),
    8: (68, 50),
    9: (62, 73),
}


def event(player, action, *tags, at=None, to=None, team=10, period="1H"):
    at = at or SPOTS[player]
    return {
        "eventId": action // 10,
        "subEventId": action,
        "tags": [{"id": tag} for tag in tags],
        "playerId": player,
        "teamId": team,
        "positions": [{"x": x, "y": y} for x, y in (at, to or at)],
        "matchPeriod": period,
    }


def match(*extra, number=1, first_id=1000):
    """A keeper, and eight players who each pass twelve times from their own spot."""
    events = [event(KEEPER, GOAL_KICK, at=(0, 0)), event(KEEPER, PASS, ACCURATE, at=(6, 50))]
    events += [event(player, PASS, ACCURATE) for _ in range(12) for player in SPOTS]
    return [
        one | {"matchId": number, "id": first_id + turn, "eventSec": 3.0 * turn}
        for turn, one in enumerate([*events, *extra])
    ]


def write_json(path, events, names=None):
    members = [{"player": {"wyId": player, "shortName": name}} for player, name in (names or {}).items()]
    path.write_text(json.dumps({"events": events, "players": {"10": [*members, None]}}))
    return path


def write_parquet(path, events):
    rows = [
        {
            "id": one["id"],
            "match_id": one["matchId"],
            "period": one["matchPeriod"],
            "time_ms": int(1000 * one["eventSec"]),
            "team_id": one["teamId"],
            "player_id": one["playerId"],
            "event_id": one["eventId"],
            "sub_event_id": one["subEventId"],
            **one["positions"][0],
            **{f"end_{axis}": value for axis, value in one["positions"][-1].items()},
            "tags": [tag["id"] for tag in one["tags"]],
        }
        for one in events
    ]
    pl.DataFrame(rows).write_parquet(path)
    return path
