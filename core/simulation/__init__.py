"""A seeded simulator of football days, from the play to the text that a receiver prints."""

from touchline.core.simulation.day import Day, combine, simulate
from touchline.core.simulation.ground import Ground, Pitch
from touchline.core.simulation.nmea import to_nmea
from touchline.core.simulation.plan import Drill, Kit, MatchPlan, PlanError, TrainingPlan
from touchline.core.simulation.truth import SessionTruth

__all__ = [
    "Day",
    "Drill",
    "Ground",
    "Kit",
    "MatchPlan",
    "Pitch",
    "PlanError",
    "SessionTruth",
    "TrainingPlan",
    "combine",
    "simulate",
    "to_nmea",
]
