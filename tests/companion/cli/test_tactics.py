"""Roles, formation and shape in what `analyse` prints."""

import json

import pytest
from click.testing import CliRunner

from tests.days import small_match, write_vests
from touchline.companion.cli import main
from touchline.core.tactics.labels import GROUP


def analysed(folder, *options):
    return CliRunner().invoke(main, ["analyse", str(folder), *options], catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def vests(tmp_path_factory):
    return write_vests(small_match(), tmp_path_factory.mktemp("vests"))


def test_the_json_has_the_formation_the_roles_and_the_shape(vests):
    (session,), truth = json.loads(analysed(vests, "--json"))["sessions"], small_match().truth[0]
    assert (session["formation"], session["team_size"]) == (truth.formation, 7)
    assert [stretch["formation"] for stretch in session["stretches"]] == [truth.formation]
    assert {one["name"]: GROUP[one["role"]] for one in session["players"]} == {
        one.name: GROUP[one.role] for one in truth.players
    }
    assert len(session["shape"]["by_period"]) == 2
    assert 10 < session["shape"]["width_m"] < session["pitch"]["width_m"]
    for player in session["players"]:
        assert 0 < player["role_probability"] <= 1
        assert player["role"] in [spell["role"] for spell in player["roles"]]
        assert player["shape"]["space_m2"] > 0


def test_the_table_has_the_roles(vests):
    printed = analysed(vests)
    assert f"(an estimate): {small_match().truth[0].formation}" in printed
    assert " CB " in printed


def test_one_vest_alone_has_no_role(vests):
    (session,) = json.loads(analysed(vests / "vest-01.nmea", "--json"))["sessions"]
    assert (session["formation"], session["shape"], session["players"][0]["role"]) == (None, None, None)


@pytest.mark.parametrize(("bag", "formation"), [("nmea", "4-4-2"), ("maduino", "3-5-2")])
def test_real_continuous_play_keeps_one_formation(shared, bag, formation):
    """The match has no labels. These formations were read from plots of its mean positions."""
    (session,) = json.loads(analysed(shared / "bags" / bag / "vests", "--json"))["sessions"]
    assert session["formation"] == formation
    assert max(session["players"], key=lambda one: one["mean_position_m"][0])["role"] == "ST"
