import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.core.tactics.pictures import CORNERS, ZONES, heat_map
from touchline.core.tactics.picture import NotAHeatMap, find_hot_zones, place_on_pitch, read_picture

POINTS = np.array(ZONES) @ [1, 1j]


def zones_in(path, **options):
    return find_hot_zones(read_picture(path), **options).zones


@pytest.mark.parametrize("suffix", ["png", "jpg"])
@pytest.mark.parametrize(
    ("colours", "opacity"),
    [("jet", 1), ("jet", 0.6), ("turbo", 0.8), ("autumn_r", 0.7), ("YlOrRd", 1), ("hot", 1)],
)
def test_finds_the_zones_and_not_the_colour_bar_roof_or_title(tmp_path, colours, opacity, suffix):
    assert zones_in(heat_map(tmp_path / f"map.{suffix}", colours, opacity)) == pytest.approx(POINTS, abs=3)


def test_gives_no_more_zones_than_there_are_or_than_are_asked_for(tmp_path):
    assert len(zones_in(heat_map(tmp_path / "two.png", zones=ZONES[:2]))) == 2
    found = find_hot_zones(read_picture(heat_map(tmp_path / "four.png")), 3)
    assert found.centroid == pytest.approx(POINTS[:3].mean(), abs=2)


def test_a_large_picture_is_answered_in_its_own_pixels(tmp_path):
    assert zones_in(heat_map(tmp_path / "map.bmp", scale=3)) == pytest.approx(3 * POINTS, abs=6)


def test_plain_red_spots_count_where_nothing_is_graded(tmp_path):
    image = Image.new("RGBA", (300, 200))
    ImageDraw.Draw(image).circle((80, 50), 12, "#ff3030")
    ImageDraw.Draw(image).rectangle((250, 10, 290, 190), "red")
    image.save(tmp_path / "spots.png")
    assert zones_in(tmp_path / "spots.png") == pytest.approx([80 + 50j], abs=1)


def test_a_real_map_over_satellite_imagery(shared):
    zones = zones_in(shared / "data/gps/images/satellite-heatmap.png")
    assert zones[0] == pytest.approx(111 + 91j, abs=3)
    assert (zones.real < 190).all()


def test_zones_off_the_marked_pitch_are_left_out(tmp_path):
    left_half = np.array([40 + 60j, 300 + 60j, 300 + 380j, 40 + 380j])
    assert zones_in(heat_map(tmp_path / "map.png"), corners=left_half) == pytest.approx(POINTS[:2], abs=3)


@pytest.mark.parametrize(("attack", "role"), [(1, "RB"), (-1, "LW")])
def test_the_role_follows_the_direction_of_attack(attack, role):
    placed = place_on_pitch(240 + 315j, CORNERS[[2, 0, 1, 3]], complex(attack))
    assert placed.roles[0][0] == role
    assert sum(chance for _, chance in placed.roles) == pytest.approx(1)


def test_a_pitch_in_perspective_has_its_centre_where_the_diagonals_cross():
    corners = np.array([100 + 0j, 300 + 0j, 400 + 300j, 0 + 300j])
    assert place_on_pitch(200 + 100j, corners, -1j).position_m == pytest.approx(0, abs=1e-6)
    assert place_on_pitch(100 + 0j, corners, -1j).position_m == pytest.approx(52.5 + 34j)


def test_corners_in_a_row_are_refused():
    with pytest.raises(NotAHeatMap, match="do not outline a pitch"):
        place_on_pitch(0j, np.array([0j, 10, 20, 50j]), 1 + 0j)


@pytest.mark.parametrize("size", [(1, 1), (200, 100)])
def test_a_picture_without_heat_is_refused(tmp_path, size):
    Image.new("RGB", size, "green").save(tmp_path / "grass.png")
    with pytest.raises(NotAHeatMap, match=r"grass\.png: there is no hot zone"):
        zones_in(tmp_path / "grass.png")


def test_unreadable_files_are_named(tmp_path):
    (tmp_path / "cut.png").write_bytes(heat_map(tmp_path / "map.png").read_bytes()[:4000])
    (tmp_path / "text.png").write_text("no picture")
    Image.new("1", (10_000, 9_000)).save(tmp_path / "huge.png")
    for name, cause in (
        ("cut", "damaged"),
        ("text", "not a picture"),
        ("huge", "smaller"),
        ("none", "No such"),
    ):
        with pytest.raises(NotAHeatMap, match=rf"{name}\.png: .*{cause}"):
            read_picture(tmp_path / f"{name}.png")
