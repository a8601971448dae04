import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.readers.samples import gpx, workbook
from touchline.core.readers import UnreadableFile, parse_corners, read_corners

CORNERS = [(-33.8701, -70.6102), (-33.8701, -70.6091), (-33.8707, -70.6091), (-33.8707, -70.6102)]


def lines(form, corners=CORNERS):
    return "\n".join(
        form.format(lat=lat, lon=lon, s=-lat, w=-lon, n=n) for n, (lat, lon) in enumerate(corners, 1)
    )


def sexagesimal(degrees, letters):
    minutes, seconds = divmod(round(abs(degrees) * 360_000), 6000)
    return {"d": minutes // 60, "m": minutes % 60, "s": seconds / 100, "h": letters[degrees < 0]}


TYPED = {
    "as maps copy": lines("{lat}, {lon}"),
    "one line": lines("{lat}, {lon}").replace("\n", ", "),
    "no spaces": lines("{lat},{lon}").replace("\n", ","),
    "accountants": lines("({s}), {w}-"),
    "exponents": lines("{lat:.6E},{lon:.6E}"),
    "brackets": lines("({lat} {lon})"),
    "numbered": "Pitch 2\n" + lines("{n}. {lat}, {lon}"),
    "named": lines("NE corner {n}: {lat}, {lon}"),
    "compass names": lines("N {lat}, {lon}").replace("N -33.8707", "SE: -33.8707").replace("N -", "NW -"),
    "decimal commas": lines("{lat}; {lon}").replace(".", ","),
    "decimal commas and commas": lines("{lat}, {lon}").replace(".", ","),
    "letters": lines("{s}° S, {w}° W"),
    "letters, longitude first": lines("W{w} S{s}"),
    "labels, longitude first": lines("lon: {lon}, lat: {lat}"),
    "header": "latitude,longitude\n" + lines("{lat},{lon}"),
    "header, longitude first": "Our pitch\n\nCorner;Longitude;Latitude\n"
    + lines("{n};{lon};{lat}").replace(".", ","),
    "header with spaces between": "lon lat\n" + lines("{lon} {lat}"),
    "one row under a header": "lon1,lat1,lon2,lat2,lon3,lat3,lon4,lat4\n"
    + lines("{lon},{lat}").replace("\n", ","),
    "GeoJSON": '{"type": "Polygon", "coordinates": [[' + lines("[{lon}, {lat}],") + "]]}",
    "KML": '<?xml version="1.0"?><kml><coordinates>' + lines("{lon},{lat},0") + "</coordinates></kml>",
    "closed ring": lines("{lat}, {lon}", CORNERS + CORNERS[:1]),
    "waypoints": gpx(lines('<wpt lon="{lon}" lat="{lat}"><name>{n}</name></wpt>')),
    "bare waypoints": gpx(lines('<wpt lat="{lat}" lon="{lon}"/>')),
}


@pytest.mark.parametrize("form", TYPED)
def test_typed_or_pasted(form):
    np.testing.assert_allclose(parse_corners(TYPED[form]), CORNERS, rtol=0, atol=1e-9)


@settings(max_examples=60)
@given(
    st.floats(-70, 70),
    st.floats(-179, 179),
    st.sampled_from(
        ["{d}°{m}'{s}\"{h}", "{d}º {m}\u2032 {s}\u2033 {h}", "{h} {d}° {m}' {s}''", "{d} {m} {s} {h}"]
    ),
)
def test_degrees_minutes_and_seconds(lat, lon, form):
    corners = [(lat + north, lon + east) for north in (0, 6e-4) for east in (0, 9e-4)]
    text = "\n".join(
        f"{form.format(**sexagesimal(a, 'NS'))} {form.format(**sexagesimal(b, 'EW'))}" for a, b in corners
    )
    np.testing.assert_allclose(parse_corners(text), corners, rtol=0, atol=2e-6)


def test_a_workbook(tmp_path):
    path = tmp_path / "pitch.xlsx"
    path.write_bytes(
        workbook(Notes=[["Windy"]], Pitch=[["Lon", "Lat"], *(corner[::-1] for corner in CORNERS)])
    )
    np.testing.assert_array_equal(read_corners(path), CORNERS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "0 were found"),
        pytest.param("1.5 " * 6000, "far more text", id="long"),
        (lines("{lat}, {lon}", CORNERS[:3]), "3 were found"),
        (lines("{lat}, {lon}") + ", 4.5", "do not make pairs"),
        (lines("{lat}, {lon}", [*CORNERS[:3], CORNERS[0]]), "corners 1 and 4 are 0 m apart"),
        (lines("{lat}, {lon}").replace("-70.6091", "70.6091", 1), "fits no pitch"),
        (lines("1{s}, {lon}"), "not a valid latitude"),
        (lines("{s} S, {w} O"), "E or W"),
        (lines("{s} S, {w} S"), "two latitudes"),
        ("lat,lon\n" + lines("{lat},{lon}").replace("-70.6091", "n/a", 1), "row 3 has 'n/a'"),
    ],
)
def test_wrong_corners_name_the_cause(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        parse_corners(text)
