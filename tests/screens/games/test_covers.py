"""On a device that is passed round, nothing private is shown until its holder has lifted a cover."""

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import ikyd
from ikyd.classroom.session import Session
from ikyd.screens.activity import Context
from ikyd.screens.home import HomeScreen
from ikyd.screens.screen import DisplayOptions
from ikyd.widgets.window import Window
from tests.presses import good_presses, pictured, send, stage
from tests.samples import library

LIBRARY = library()
SECRETS = {"line": ["color = pink"], "rings": ["alive", "Has an O"]}
SEATS = [
    ("way:keeper", "seat:0:person", "add-seat"),
    ("way:keeper", "seat:0:person"),
    ("way:keeper", "add-seat", "seat:1:person"),
    ("way:pass", "add-seat", "seat:2:random"),
]


@pytest.mark.parametrize("game", SECRETS)
def test_undo_on_the_next_players_cover_asks_for_the_keeper_first(game):
    window = ikyd.play(game, seed=7, keeper="person", players=2, secret=SECRETS[game])
    match, page = window._presenter.screen.game.match, send(window, "close")
    while "Pass the device to Owl" not in page.text:
        presses = ["uncover"] if stage(page) == "cover" else good_presses(match, game)
        if game == "rings" and (stage(page), match.mover) == ("turn", 0):
            presses[-1] = f"region:{int(presses[-1][-1]) ^ 1}"  # Only a miss ends the turn.
        page = send(window, *presses)
    page = send(window, "undo", "peek:on")
    assert f"Pass the device to the {match.options.keeper_role}." in page.text
    assert not page.select("[data-hold], .peek, .stage img.card")
    page = send(window, "uncover", "peek:on")
    assert stage(page) == "verdict"
    assert page.select(".peek .rule-card")


class PassedRound(RuleBasedStateMachine):
    """`holder` is known from the covers alone: whoever said "I am…", until the next cover, or a way out."""

    @initialize(seats=st.sampled_from(SEATS), seed=st.integers(0, 9), moves=st.integers(0, 12))
    def deal(self, seats, seed, moves):
        game, self.session = self.game, Session.alone()
        self.reload()
        self.press(f"open:game/{game}", *seats, f"seed:{seed}", "start")
        if "way:keeper" in seats:
            self.press("uncover", *(do for text in SECRETS[game] for do in (f"type:{text}", "choose")))
        self.press("close")
        self.play_on(moves, "undo")

    @property
    def match(self):
        return getattr(self.window._presenter.screen.innermost, "match", None)

    def press(self, *requests):
        for request in requests:
            lifted = request == "uncover" and self.page.select_one("[data-do=uncover]")
            self.page = send(self.window, request)
            if self.page.select_one("[data-do=uncover], .home, [data-stage=set-up]"):
                self.holder = None
            elif lifted:
                self.holder = lifted.text.removeprefix("I am ")
            self.only_the_holders_things_are_on_show()

    @rule()
    def reload(self):
        self.window = Window(HomeScreen(Context(self.session, LIBRARY, DisplayOptions())))
        self.page, self.holder = send(self.window), None

    @rule(way=st.sampled_from(["home", "set-up"]))
    def leave_and_come_back(self, way):
        self.press(way, f"open:game/{self.game}" if way == "home" else "resume")

    @precondition(lambda self: self.match and self.match.winners is None)
    @rule(moves=st.integers(1, 8), then=st.sampled_from(["undo", "peek:on"]))
    def play_on(self, moves, then):
        for _move in range(moves):
            if self.match.winners is None:
                usual = {"cover": "uncover", "waiting": "step", "slip": "keep"}.get(stage(self.page))
                self.press(*[usual] if usual else good_presses(self.match, self.game))
        self.press(then, "confirm")

    @precondition(lambda self: self.page.select("[data-do=undo]"))
    @rule()
    def undo(self):
        self.press("undo", "peek:on", "confirm", "peek:on")

    @rule(request=st.sampled_from(["undo", "hint", "uncover", "keep", "no", "region:1", "step"]))
    def press_what_may_not_be_there(self, request):
        self.press(request, "peek:on")

    @rule(place=st.integers(0, 99))
    def press_a_button(self, place):
        if buttons := self.page.select(".dialog [data-do], .actions [data-do], .stage [data-do]"):
            button = buttons[place % len(buttons)]
            self.press(":".join(filter(None, [button["data-do"], button.get("data-value")])))

    @invariant()
    def only_the_holders_things_are_on_show(self):
        match, page = self.match, self.page
        if match is None or match.state.phase == "over":
            return
        state, keeper = match.state, f"the {match.options.keeper_role}"
        if page.select("[data-hold], .peek, [data-stage=opening], [data-stage=slip]"):
            assert self.holder == keeper
        public = {card for one in getattr(state, "exchanges", ()) for card in one.cards}
        public |= {*getattr(state.laid, "cards", ()), getattr(state.laid, "thing", None)}
        hands = {seat.name: state.hands[seat.number] for seat in match.seats}
        for who, hand in (hands | {keeper: getattr(state, "knower_hand", ())}).items():
            if {card.name for card in hand if card not in public} & {*pictured(page, ".felt")}:
                assert self.holder == who
        if page.select(".hint"):
            assert self.holder == match.seats[state.turn].name


@pytest.mark.parametrize("game", SECRETS)
def test_no_presses_show_a_hand_or_a_secret_without_its_holders_cover(game):
    machine = type("PassedRound", (PassedRound,), {"game": game})
    # Each step draws pages, so shrinking a failure would take minutes.
    quick = settings(max_examples=16, stateful_step_count=12, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=quick)


@pytest.mark.parametrize("door", ["home", "notebook"])
def test_a_reload_in_whole_class_mode_brings_back_no_peeking(tmp_path, monkeypatch, door):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    opened = ikyd.home if door == "home" else lambda: ikyd.play("line", seed=1)
    presses = ["set-up", "way:keeper", "whole-class", "start", "type:Pink", "choose", "close"]
    send(opened(), "open:game/line", *presses)
    page = send(opened(), "peek:on")
    assert (stage(page), page.select("[data-hold], .peek")) == ("opening", [])
