"""GPX, TCX and FIT."""

import re
from datetime import timedelta, timezone

import numpy as np
import pytest

from tests.core.readers.samples import START, assert_is, fit, gpx, gpx_track, read, run, tcx, track
from touchline.core.readers import UnreadableFile


def test_tcx_in_local_time_without_speed():
    points = run(start=START.astimezone(timezone(timedelta(hours=1))))
    assert_is(track(tcx(points, speed=False)), run(), speed=np.nan)


def test_the_tracks_of_one_outing_are_joined_under_the_files_name():
    fixes = track(gpx(run()[:10], [], run()[10:]))
    assert_is(fixes, run(), speed=4)
    assert fixes.name == "file"


def test_tracks_at_the_same_time_are_different_players():
    tracks = read(gpx(gpx_track(run(), "Ana &amp; co"), gpx_track(run(lon=-5.923), "Bea"))).tracks
    assert [fixes.name for fixes in tracks] == ["Ana & co", "Bea"]
    assert_is(tracks[1], run(lon=-5.923))


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: "\n\n" + text.replace('"', "'").replace("><", ">\r\n  <"),
        lambda text: re.sub(r"<(/?)(gpx|trk\w*|time)", r"<\1g:\2", text),
        lambda text: re.sub(r'(lat="\S+") (lon="[^"]+")', r"\2\n\1", text),
        lambda text: re.sub(r'(l..="-?\d+)\.', r"\1,", text),
        lambda text: text.replace("</trkseg>", f"<!-- {gpx_track(run(lat=50))} --></trkseg>"),
        lambda text: text.replace(
            "<trk>", '<wpt lat="1" lon="2"><time>2026-01-01T00:00:00Z</time></wpt><trk>'
        ),
    ],
)
def test_gpx_as_programs_write_it(respell):
    assert_is(track(respell(gpx(run()))), run(), speed=4)


def test_points_without_a_time_or_a_fix_are_left_out():
    text = re.sub(r"<time>.*?</time>", "", gpx(run()), count=1).replace("<time>", "<fix>none</fix><time>", 1)
    assert_is(track(text), run()[2:])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (re.sub(r"<time>.*?</time>", "", gpx(run())), "no times"),
        (gpx('<wpt lat="43.1" lon="-5.1"/>'), "no recorded track"),
        (
            '<!DOCTYPE gpx [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]>' + gpx(gpx_track(run(), "&b;")),
            "entities",
        ),
    ],
    ids=["route", "waypoints", "bomb"],
)
def test_unusable_xml_names_the_cause(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(text)


def test_chained_fit_files_are_one_track():
    assert_is(track(fit(run()[:10]) + fit(run()[10:])), run())


def test_a_wrong_fit_checksum_is_told():
    assert "checksum is wrong" in read(fit(run())[:-2] + b"\1\2").notes[0]
