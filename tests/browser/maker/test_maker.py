"""An uploaded workbook or a zip of photos becomes a lesson that a student can finish."""

import pytest
from playwright.sync_api import expect

from ikyd import load_deck
from ikyd.classroom.kinds.stored_games import resume_game
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.works import Works
from ikyd.common.settings import STORE_NAME
from ikyd.games.line.players import by_reason
from ikyd.games.rings.board import region_of
from ikyd.screens.registry import GAMES
from tests.browser.walks import maker_walks
from tests.samples import load_lesson
from tests.servers import LAN_ON_LOOPBACK, running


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
        habitat = load_lesson(tmp_path / "lessons/who-lays-eggs.toml").deck.column("Habitat")
        assert habitat.wording.words == {"sea": ("ocean", "water"), "pond": ("water",)}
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
            for name in cards:
                pupil.choose(name)
            if not cards:
                pupil.press("Trade", "Yes, trade")
            if cards:
                pupil.go()
            line.catch_up()
        pupil.choose(str(line.state.offer.index(line.game.secret)))
        pupil.go()
        pupil.sees("You win!")

        rings = dealt("Things in Rings")
        for thing in rings.state.hand:
            pupil.choose(thing.name)
            region = pupil.window.locator(f"button.region-{region_of(thing, rings.game.secrets)}")
            pupil.answered(lambda region=region: region.press("Enter"))
        pupil.sees("You win!")
        assert pupil.layout_faults() == []
        pupil.leave()


@pytest.mark.slow
def test_a_zip_of_photos_becomes_a_lesson_that_is_changed_and_sent_on(student, tmp_path):
    mine, theirs = tmp_path / "mine", tmp_path / "theirs"
    with running("serve", "--lan", "--data", mine, command=LAN_ON_LOOPBACK) as server:
        teacher = student().visit(server.console)
        teacher.press("Make")
        for screen in maker_walks.from_photos(teacher):
            assert (teacher.layout_faults(), teacher.serious_findings()) == ([], []), screen
        teacher.visit(server.console).press("Make", "Save the lesson")  # After a reload, the draft is there.

        pupil, path = student().visit(server.here), mine / "lessons/leaves.toml"
        pupil.press("Start: Leaves")
        assert pupil.serious_findings() == []
        pupil.stage.locator("img.card").first.hover()
        expect(pupil.window.locator(".magnified .photo")).to_be_visible()
        pupil.page.mouse.move(0, 0)
        for screen in pupil.play(path, well=True):
            assert pupil.layout_faults() == [], screen
            assert (
                pupil.page.evaluate("Promise.all([...document.images].map(one => one.decode()))") is not None
            )
        pupil.sees("You finished the lesson!")
        before = load_lesson(path)
        assert {"".join(pupil.received).count(card.face.photo) for card in before.deck} == {1}
        pupil.leave()

        teacher.press("1. Library", "Open: Leaves")
        other = next(card.name for card in before.deck if card.name != before.steps[1].card)
        teacher.answered(lambda: teacher.window.get_by_label("Card of step 2").select_option(other))
        teacher.press("3. Columns")
        teacher.window.get_by_text("The leaf is lobed.").click()
        maker_walks.finish_typing(teacher, teacher.window.get_by_label("With a yes, it"), "has lobes")
        teacher.press("5. Lesson", "Save the lesson", "1. Library")
        with teacher.page.expect_download() as download:
            teacher.press("Send: Leaves")
        sent = {download.value.suggested_filename: download.value.path().read_bytes()}
        teacher.leave()

    with running("serve", "--data", theirs) as server:
        colleague = student().visit(server.console)
        colleague.press("Make")
        maker_walks.choose(colleague, "Choose files", sent)
        colleague.sees("the games offer its deck, “leaves”")
        colleague.leave()
    after = load_lesson(theirs / "lessons/leaves.toml")
    assert (after.steps[1].card, str(after.puzzle.secret)) == (other, "The leaf has lobes.")
    assert [card.face.photo for card in after.deck] == [card.face.photo for card in before.deck]
    assert after.steps[0].picture == before.steps[0].picture != ""
