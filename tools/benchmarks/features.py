"""What is timed, and the targets."""

from dataclasses import dataclass
from typing import Literal

from tools.benchmarks import api, peers, window
from tools.benchmarks.trial import Script

SIZES = "small", "usual", "large"
WAYS = "window", "command", "api", "peer"


@dataclass(frozen=True)
class Feature:
    title: str
    source: str
    """A method of `Inputs`."""
    window: Script | None = None
    command: Script | str | None = None
    api: Script | None = None
    peer: Script | None = None
    peer_name: str = ""
    peer_source: str = ""
    """If it is not the same."""

    def runs(self, way: str, size: str) -> bool:
        """Peers would take many minutes over the large input."""
        sizes = ("usual",) if self.source == "nothing" or way == "peer" else SIZES
        return getattr(self, way) is not None and size in sizes


STORED = " --library {source}"
ANALYSE = "analyse {source} --json"
FEATURES = {
    "start": Feature("Start: the window, or `--help`", "nothing", window.start, "--help"),
    "demo": Feature("The demo, to its match", "nothing", window.demo, "demo --json"),
    "demo-from": Feature("`demo --from` NMEA files", "nmea", command="demo --from {source} --json"),
    "sync": Feature("Sync, from plug-in to results", "cards", window.sync, api.sync_command, api.sync),
    "import": Feature(
        "Import CSV, to results",
        "csv",
        window.import_files,
        "import {source} --library {out}",
        api.import_files,
    ),
    "analyse": Feature(
        "Analyse .tlog",
        "cards",
        command=ANALYSE,
        api=api.analyse,
        peer=peers.read_sentences,
        peer_name="pynmea2",
        peer_source="nmea",
    ),
    "timeline": Feature(
        "Analyse .tlog, with the value model", "cards", command=ANALYSE + " --timeline {out}/timeline.csv"
    ),
    "everything": Feature(
        "Analyse .tlog, with off-ball contribution too", "cards", command=ANALYSE + " --value"
    ),
    "nmea": Feature("Analyse NMEA", "nmea", command=ANALYSE, api=api.analyse),
    "csv": Feature("Analyse CSV, a file for each vest", "csv", command=ANALYSE, api=api.analyse),
    "stacked": Feature("Analyse CSV, one stacked file", "stacked_csv", command=ANALYSE),
    "open": Feature(
        "Open a stored match", "library", window.open_session, "sessions 1" + STORED, api.open_session
    ),
    "correct": Feature("The slowest of eight corrections", "library", window.correct, api=api.correct),
    "tactics": Feature("Formation and shape", "library", window.tactics, api=api.tactics),
    "methods": Feature("Compare role methods", "library", window.methods),
    "value": Feature("Possession and value", "library", window.value, api=api.value),
    "off-ball": Feature("Off-ball contribution", "library", window.off_ball, api=api.off_ball),
    "ratings": Feature("Ratings", "library", window.ratings, api=api.ratings),
    "replay": Feature("Replay: 60 frames, all layers", "library", window.replay),
    "tags": Feature("Export tags", "library", command="tags --export {out}/tags.csv" + STORED),
    "report": Feature(
        "Coach's report", "library", window.report, "report 1 {out}/report.pdf" + STORED, api.report
    ),
    "cards": Feature("Player cards", "library", window.cards, "cards 1 {out}" + STORED, api.cards),
    "tables": Feature(
        "Export tables",
        "library",
        window.export_tables,
        "export-session 1 {out}/match.xlsx" + STORED,
        api.export_tables,
    ),
    "tracks": Feature(
        "Export tracks",
        "library",
        window.export_tracks,
        "export-session 1 {out}/tracks.zip" + STORED,
        api.export_tracks,
    ),
    "player": Feature(
        "Export a player",
        "library",
        window.export_player,
        "player export 'Player 01' {out}/player.zip" + STORED,
        api.export_player,
    ),
    "erase": Feature(
        "Erase a player", "library", window.erase, "player erase 'Player 01' --yes" + STORED, api.erase
    ),
    "backup": Feature("Back up", "library", window.back_up, "backup {out}" + STORED, api.back_up),
    "restore": Feature("Restore", "library", api=api.restore),
    "line-up": Feature("Suited positions and line-up", "library", window.line_up),
    "tour": Feature("The slowest page or tab of a match", "library", window.tour),
    "busy-tour": Feature("The same, during an analysis", "library", window.busy_tour),
    "library": Feature(
        "Start, and list the sessions", "seasons", window.open_library, "sessions" + STORED, api.open_library
    ),
    "season": Feature("A team's season", "seasons", window.team_season, "season" + STORED, api.team_season),
    "player-season": Feature("A player's season", "seasons", window.player_season, api=api.player_season),
    "library-tour": Feature("The slowest page or tab of the seasons", "seasons", window.library_tour),
    "positions": Feature(
        "Positions from a sheet", "skills", command="positions {source}/skills.csv --json", api=api.positions
    ),
    "rate": Feature("PlayeRank", "events", command="rate {source} --json", api=api.rate),
    "roles": Feature(
        "Roles in every frame, two teams",
        "tracking",
        api=api.roles,
        peer=peers.roles,
        peer_name="unravelsports",
    ),
    "space": Feature("Voronoi space", "tracking", api=api.space, peer=peers.space, peer_name="floodlight"),
    "hull": Feature("Hull area", "tracking", api=api.hull, peer=peers.hull, peer_name="floodlight"),
    "graphs": Feature("Graphs", "tracking", api=api.graphs, peer=peers.graphs, peer_name="unravelsports"),
    "pressing": Feature(
        "Pressing", "tracking", api=api.pressing, peer=peers.pressing, peer_name="unravelsports"
    ),
    "contest": Feature("Value and pressing from full tracking", "tracking", api=api.contest),
    "simulate": Feature("Simulate a match of 13 vests, as NMEA", "nothing", api=api.simulate),
}


@dataclass(frozen=True)
class Target:
    feature: str
    way: str
    size: str
    limit: float
    unit: Literal["s", "MB", "times"] = "s"
    """Times as fast as the feature's peer, at least. The others are the most allowed."""
    beside: str = ""
    """Another feature, whose peer it is set against."""


TARGETS = (
    Target("start", "command", "usual", 0.3),
    Target("start", "window", "usual", 1.5),
    Target("demo", "window", "usual", 20),
    Target("demo-from", "command", "usual", 45),
    Target("sync", "window", "usual", 15),
    Target("analyse", "command", "usual", 3),
    Target("analyse", "command", "usual", 500, "MB"),
    Target("analyse", "command", "usual", 1, "times"),
    Target("timeline", "command", "usual", 1, "times", beside="analyse"),
    Target("everything", "command", "usual", 1, "times", beside="analyse"),
    Target("csv", "command", "large", 15),
    Target("csv", "command", "large", 1000, "MB"),
    Target("stacked", "command", "large", 15),
    Target("stacked", "command", "large", 1000, "MB"),
    Target("open", "window", "usual", 0.5),
    Target("open", "window", "large", 0.5),
    Target("correct", "window", "usual", 1),
    Target("correct", "window", "large", 1),
    Target("value", "api", "usual", 1),
    Target("replay", "window", "usual", 1),
    Target("library", "window", "large", 2),
    Target("player-season", "window", "large", 0.5),
    Target("library-tour", "window", "large", 500, "MB"),
    Target("rate", "command", "large", 20),
    Target("rate", "command", "large", 2000, "MB"),
    Target("roles", "api", "usual", 5, "times"),
    Target("space", "api", "usual", 3, "times"),
    Target("hull", "api", "usual", 2, "times"),
    Target("graphs", "api", "usual", 50, "times"),
    Target("pressing", "api", "usual", 10, "times"),
)
LONGEST_STALL_MS = 100
