import pytest

from touchline.core.library.database import Database
from touchline.core.library.privacy.tables import unaccounted


def test_erasure_accounts_for_every_table(tmp_path):
    with Database(tmp_path).reading() as connection:
        assert not unaccounted(connection), "say in core/library/privacy/tables.py what erasure does with it"


@pytest.mark.parametrize(
    ("columns", "known"),
    [
        ("player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE", True),
        ("player_id INTEGER REFERENCES players ON DELETE CASCADE", False),
        ("player_id INTEGER NOT NULL REFERENCES players", False),
        ("vest TEXT, time_s REAL", False),
        ("name TEXT", False),
    ],
)
def test_a_new_table_is_noticed_unless_its_rows_go_with_their_player(tmp_path, columns, known):
    with Database(tmp_path).writing() as connection:
        connection.execute(f"CREATE TABLE injuries ({columns})")
        assert ("injuries" not in unaccounted(connection)) == known
