"""From an uploaded workbook to a student who finishes its lesson and plays both games on its deck."""

import pytest

from ikyd import load_deck
from ikyd.classroom.store import Store
from ikyd.classroom.stored_games import resume_game
from ikyd.classroom.works import Works
from ikyd.common.settings import STORE_NAME
from ikyd.games.line.players import by_reason
from ikyd.games.rings.board import region_of
from ikyd.screens.registry import GAMES
from tests.browser import maker_walks
from tests.servers import running


@pytest.mark.slow
def test_a_workbook_becomes_a_lesson_and_both_games(student, tmp_path):
    with running("serve", "--data", tmp_path) as server:
        pupil, teacher = student().visit(server.url), student().visit(server.console)
        teacher.press("Make")
        for screen in maker_walks.make(teacher):
            assert (teacher.layout_faults(), teacher.serious_findings()) == ([], []), screen
        labels = [rule.label for rule in load_deck(tmp_path / "decks/our-animals.deck.toml").rules]
        assert {"Egg layers", "Has fur"} <= set(labels)
        assert "Has no fur" not in labels
        teacher.leave()

        pupil.page.reload()
        pupil.press("Start: Who lays eggs?")
        for screen in pupil.play(tmp_path / "lessons/who-lays-eggs.toml", well=True):
            assert pupil.layout_faults() == [], screen
        pupil.sees("You finished the lesson!")

        works = Works(Store(tmp_path / STORE_NAME))

        def dealt(title):
            pupil.press("Home", f"Play: {title}")
            pupil.select("Deck", "our-animals")
            pupil.window.get_by_text("More choices").click()
            pupil.fill("Game number", "1")
            pupil.press("Start", "Let’s play")
            work = works.where("1")[-1]
            return resume_game(works, work, GAMES[work.kind]).running

        line = dealt("I Know…You Don’t")
        while line.state.phase == "turn":
            cards = [card.name for card in by_reason(line.view(0)).cards]
            pupil.press(*cards or ["Trade", "Yes, trade"])
            if cards:
                pupil.go()
            line.catch_up()
        pupil.choose(str(line.state.offer.index(line.game.secret)))
        pupil.go()
        pupil.sees("You win!")

        rings = dealt("Things in Rings")
        for thing in rings.state.hand:
            pupil.press(thing.name)
            region = pupil.window.locator(f"button.region-{region_of(thing, rings.game.secrets)}")
            pupil.answered(lambda region=region: region.press("Enter"))
        pupil.sees("You win!")
        assert pupil.layout_faults() == []
        pupil.leave()
