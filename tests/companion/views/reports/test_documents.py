import io
from dataclasses import replace

import pytest
from PIL import Image

from tests.companion.reports.digests import NAMES, match, pages, training
from touchline.companion import preferences
from touchline.companion.reports.digest import Digest
from touchline.companion.reports.headlines import what_mattered
from touchline.companion.reports.tables import Table
from touchline.companion.views import theme
from touchline.companion.views.app import application
from touchline.companion.views.reports.card import card, save_cards
from touchline.companion.views.reports.coach import coach_report
from touchline.companion.views.reports.listing import listing_pdf
from touchline.core.analysis import Roster, analyse_session
from touchline.core.players.tags import Tag, place_tags
from touchline.core.saving import NotSaved
from touchline.core.session.wearers import Player


@pytest.fixture(autouse=True)
def app(qapp):
    return application()


def squad_of(size):
    """The small match, with copies of its players under long names."""
    digest = match()
    players = digest.analysis.players
    more = (
        replace(players[0], name=f"P{number:02}x {'Wolfeschlegelsteinhausen ' * 3}", player=None)
        for number in range(size - len(players))
    )
    return replace(digest, analysis=replace(digest.analysis, players=(*players, *more)), ratings=())


def test_the_first_page_stands_alone_and_each_session_starts_its_own():
    first, *rest = pages(coach_report([match(), training()]))
    for text in (*(point.sentence for point in what_mattered(match())), *NAMES, "Momentum", "Under 11"):
        assert text in first
    assert all(f"{one.load.distance_m:,.0f}" in first for one in match().analysis.players)
    assert "<b>Zoë</b>: goal" in rest[0] and "Chance against" in rest[0]
    assert match().ratings[0].movement.line in " ".join(rest)
    assert sum(page.startswith("Training") and "Pace by drill" in page for page in rest) == 1
    assert f"{abs(match().analysis.session.pitch.centre.lat_deg):.2f}" not in " ".join([first, *rest])


def test_formations_get_a_section_only_if_they_differ():
    analysis = match().analysis
    stretch = replace(analysis.lineup.stretches[0], clear=True)

    def report(*shapes):
        halves = zip(analysis.session.periods, shapes, strict=True)
        stretches = tuple(replace(stretch, span=half, likeliest=shape) for half, shape in halves)
        changed = replace(analysis, lineup=replace(analysis.lineup, stretches=stretches))
        return " ".join(pages(coach_report([Digest(changed)])))

    first, other = stretch.likeliest, replace(stretch.likeliest, name="1-4-1")
    assert "Changes of formation" not in report(first, first)
    section = report(first, other).partition("Changes of formation")[2]
    assert 0 <= section.index(f"{first.name}, an estimate") < section.index("1-4-1, an estimate")


def test_a_large_squad_fits_the_first_page_and_a_huge_one_runs_on():
    assert "P18x" in pages(coach_report([squad_of(26)]))[0]
    first, second, *_ = pages(coach_report([squad_of(45)]))
    assert "P37x" not in first and "P37x" in second


def test_a_card_names_nobody_else_and_has_a_rating_only_if_asked():
    digest = match()
    for index, result in enumerate(digest.wearers):
        (text,) = pages(card(digest, result))
        assert [one.name for one in digest.analysis.players if one.name in text] == [result.name]
        assert "rating" not in text and ("Scored 1 goal" in text) == (index == 1)
    (text,) = pages(card(digest, digest.wearers[0], rated=True))
    assert f"{digest.ratings[0].movement.out_of_ten} out of 10" in text


def test_a_keeper_without_a_vest_gets_a_card_of_her_minutes_and_saves():
    session, keeper = match().analysis.session, Player(9, "Kim", 1)
    analysis = analyse_session(session, match().analysis.zones, Roster(minutes_by_hand={keeper: 30}))
    saves = [Tag(session.span.start_s + after_s, "save", keeper) for after_s in (60, 400)]
    digest = Digest(analysis, tags=place_tags(analysis, saves))
    (result,) = digest.wearers
    (text,) = pages(card(digest, result))
    assert "Kim" in text and "30 min" in text and "Saves 2" in text and "Top speed" not in text


def test_there_is_no_card_for_an_unconfirmed_vest():
    with pytest.raises(NotSaved, match="who wore what"):
        card(match(), match().analysis.players[-1])


def test_each_card_has_its_own_file_inside_the_folder(tmp_path):
    digest, folder = match(), tmp_path / "cards"
    paths = save_cards(folder, digest, digest.wearers)
    assert sorted(path for path in tmp_path.rglob("*") if path.is_file()) == sorted(paths)
    assert {path.parent for path in paths} == {folder}
    assert len({path.name.casefold() for path in paths}) == len(NAMES)
    assert save_cards(folder, digest, digest.wearers[-1:]) == paths[-1:]


def test_paper_is_light_in_a_dark_window_and_speeds_follow_the_unit(app):
    digest = training()
    light = card(digest, digest.wearers[0], "png")
    theme.apply(app, theme.DARK)
    try:
        assert card(digest, digest.wearers[0], "png") == light
    finally:
        theme.apply(app, theme.LIGHT)
    assert Image.open(io.BytesIO(light)).width > 1000
    preferences.adopt(preferences.Preferences(speed_unit="mph"))
    text = " ".join(pages(coach_report([digest])) + pages(card(digest, digest.wearers[0])))
    assert "mph" in text and "km/h" not in text


def test_a_long_list_repeats_its_titles():
    table = Table("", ("Vest", "Player"), [(number, f"<i>{number}</i>") for number in range(40)])
    first, second = pages(listing_pdf("Hand-out list", "Under 11", table))
    assert "<i>0</i>" in first and "<i>39</i>" in second and "Vest" in second
