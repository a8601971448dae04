import json

import pytest
from click.testing import CliRunner

from tests.core.readers.samples import gga, nmea, rmc, run
from touchline.companion.cli import main


@pytest.fixture
def inspect(tmp_path):
    def invoke(content, *options):
        (tmp_path / "[red]ana.log").write_text(content)
        return CliRunner().invoke(main, ["inspect", str(tmp_path / "[red]ana.log"), *options])

    return invoke


def test_json_has_the_promised_fields_and_notes_go_to_standard_error(inspect):
    result = inspect(nmea(run(4, rate_hz=2)) + rmc(run()[9], "V"), "--json")
    found = json.loads(result.stdout)
    promised = {
        "name": "[red]ana",
        "fixes": 4,
        "first": "2026-10-17T14:02:05Z",
        "last": "2026-10-17T14:02:06.500Z",
    }
    assert found["format"] == "nmea"
    assert found["tracks"][0].items() >= promised.items()
    assert result.stderr == "Records left out: 1 without a fix.\n"


def test_no_date_is_made_up(inspect):
    (track,) = json.loads(inspect("".join(map(gga, run())), "--json").stdout)["tracks"]
    assert (track["first"], track["last"]) == (None, None)
    assert (track["first_time_of_day"], track["last_time_of_day"]) == ("14:02:05", "14:02:24")


def test_a_log_without_a_fix_counts_none(inspect):
    (track,) = json.loads(inspect(rmc(run()[0], "V"), "--json").stdout)["tracks"]
    assert (track["fixes"], track["first"]) == (0, None)


def test_a_person_gets_a_table(inspect):
    row = inspect(nmea(run())).stdout.splitlines()[-1]
    assert row.split() == ["[red]ana", "20", "2026-10-17T14:02:05Z", "2026-10-17T14:02:24Z"]


def test_an_unusable_file_is_one_message(inspect):
    result = inspect("Bring bibs and cones", "--json")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert "ana.log: it lacks a latitude" in result.stderr
