from tests.companion.views.driving import MARKUP, cells, open_session, press, settle, texts
from touchline.companion.views.ratings.tab import FOR_THE_COACH, RatingsTab
from touchline.core.library.library import Library
from touchline.core.players.tags import Tag


def shown(window):
    page = open_session(window)
    page.show_tab(RatingsTab)
    settle(window)
    return page.tab(RatingsTab)


def test_without_tags_it_shows_movement_ratings_and_says_who_they_are_for(open_window, stocked):
    tab = shown(open_window(stocked))
    assert FOR_THE_COACH in texts(tab)
    assert [one.isEnabled() for one in tab.kind.buttons] == [False, True]
    assert "movement rating" in tab.name.text()
    assert tab.line.text() == cells(tab.table, "Why")[0] != ""
    assert "Say who wore this vest" in tab.form.text()


def test_tags_give_a_match_rating_beside_the_movement_rating(open_window, named):
    library = Library(named)
    hers = next(one for one in library.open(library.sessions()[0].id).players if one.name == MARKUP)
    library.tags.add(Tag(hers.stints[0].start_s + 30, "goal", hers.player))
    tab = shown(open_window(named))
    tab.table.select(lambda one: one.result.name == MARKUP)
    assert tab.name.text().startswith(f"{MARKUP}: match rating")
    assert tab.line.text() == "Raised by a goal."
    press(tab, "Movement rating")
    assert tab.name.text().startswith(f"{MARKUP}: movement rating")
    assert "goal" not in tab.line.text()
