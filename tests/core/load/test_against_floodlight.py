"""The same clean input through floodlight, an independent implementation.

It takes speed from positions, where we use the fused speed less its noise, so ours are about 1% lower.
"""

import numpy as np
import pytest

from touchline.core.load.power import metabolic_power_wkg
from touchline.core.load.running import measure
from touchline.core.simulation import Kit, MatchPlan, simulate
from touchline.core.span import Span
from touchline.core.tracks.clean import clean

kinematics = pytest.importorskip("floodlight.models.kinematics", reason="floodlight is not installed")
kinetics = pytest.importorskip("floodlight.models.kinetics")
XY = pytest.importorskip("floodlight.core.xy").XY

RATE_HZ = 10
BOUNDARIES_MS = (2, 4, 5.5)


def fitted(model, xy):
    model.fit(xy)
    return model


@pytest.fixture(scope="module")
def both():
    """For each player, our figures and the same cleaned path as floodlight takes it."""
    plan = MatchPlan(periods_min=(20,), warm_up_min=2, substitutes=0, injuries=0)
    day = simulate(plan, kit=Kit(rate_hz=RATE_HZ, error_scale=0, driven_home=0))
    period = day.truth[0].periods[0]
    found = []
    for fixes in day.vests:
        track = clean(fixes)
        path_m = track.places_at(np.arange(period.start_s, period.end_s, 1 / RATE_HZ), track.start)
        xy = XY(np.column_stack([path_m.real, path_m.imag]), framerate=RATE_HZ)
        found.append((measure(track, [Span(period.start_s, period.end_s)], BOUNDARIES_MS), xy))
    return found


def test_distance_zones_and_top_speed_agree(both):
    for load, xy in both:
        step_m = fitted(kinematics.DistanceModel(), xy).distance_covered().property.ravel()
        speed_ms = fitted(kinematics.VelocityModel(), xy).velocity().property.ravel()
        zones_m = np.bincount(np.searchsorted(BOUNDARIES_MS, speed_ms), step_m, 4)
        assert load.distance_m == pytest.approx(step_m.sum(), rel=0.015)
        assert load.zone_distance_m == pytest.approx(zones_m, rel=0.03, abs=10)
        assert load.top_speed_ms == pytest.approx(speed_ms.max(), rel=0.02)


def test_metabolic_power_agrees_while_running(both):
    for load, xy in both:
        speed_ms = fitted(kinematics.VelocityModel(), xy).velocity().property.ravel()
        change_ms2 = fitted(kinematics.AccelerationModel(), xy).acceleration().property.ravel()
        theirs_wkg = fitted(kinetics.MetabolicPowerModel(), xy).metabolic_power().property.ravel()
        running = speed_ms > 2.5
        assert metabolic_power_wkg(speed_ms, change_ms2)[running] == pytest.approx(
            theirs_wkg[running], rel=0.002
        )
        assert load.high_power_distance_m == pytest.approx(
            speed_ms[theirs_wkg > 20].sum() / RATE_HZ, rel=0.05
        )
