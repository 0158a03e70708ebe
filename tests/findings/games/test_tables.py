"""What a table of rings says of a move, an ending, advice or an Undo is true, however badly it is played."""

from dataclasses import replace
from random import Random

import ikyd
from ikyd.common.activity import Running
from ikyd.common.chance import Dice
from ikyd.games.dealing import Deal
from ikyd.games.line.match import LineMatch
from ikyd.games.line.options import LineOptions
from ikyd.games.rings.companion import RingsCompanion
from ikyd.games.rings.kinds import rings_of
from ikyd.games.rings.match import RingsMatch
from ikyd.games.rings.moves import Advise
from ikyd.games.rings.options import RingsOptions
from ikyd.games.spec import rule_cards
from ikyd.screens.games.line import LineScreen
from ikyd.screens.games.rings import RingsScreen
from ikyd.screens.games.rings_companion import RingsCompanionScreen
from ikyd.screens.screen import DisplayOptions
from tests.findings.games.pressing import GOING_ON, press
from tests.findings.games.table_checks import Moment, checks, followed_in, gone
from tests.games.rings.tables import DECK, KINDS, RULES
from tests.presses import good_presses


def after(screen, request):
    """Makes a press, and returns the moment after it."""
    before = screen.running.state
    press(screen, request)
    return Moment(screen, before)


def undo(screen, chance):
    """Presses Undo, which must name everything that goes, and ask first if that is more than one thing."""
    now = after(screen, "undo")
    if screen.confirm:
        said = screen.confirm.text
        checks.hear(now, said)
        assert len(said.findings) == len(gone(now)) > 1
        if chance.random() < 0.3:
            assert after(screen, "stay").state is now.before
            return
        now = after(screen, "confirm")
        checks.hear(now, said)
        assert len(said.findings) == len(gone(now))
    elif now.state is not now.before:
        assert len(gone(now)) == 1
    else:
        return
    checks.hear(now, screen.notice)


def advise(screen, chance):
    press(screen, "open:advice")
    advice = screen.names()["advice"]
    if not (advice and advice.is_open):
        return
    desk, state = advice.desk, screen.match.state
    ring = chance.randrange(len(state.advice))
    checks.hear(after(screen, f"ring:{ring}"), desk.reply.words)
    left = state.hypothesis_sets[ring]
    text = chance.choice([*left, *left, *left.space.rules[:6]]).text
    checks.hear(replace(after(screen, f"pick:{text}"), value=text), desk.reply.words)
    if chance.random() < 0.2:
        checks.hear(after(screen, "untell"), desk.reply.words)
    press(screen, "close")


def listen(now):
    names = now.screen.names()
    checks.hear(now, names["news"], names["ending"])
    if advice := names["advice"]:
        checks.hear(now, advice.invitation, advice.dropped)
        was, still = (followed_in(now, state) for state in (now.before, now.state))
        is_one_more = len(now.state.board.placements) == len(now.before.board.placements) + 1
        if is_one_more and now.match.listeners:
            labels = now.state.board.labels
            assert {ring for ring, label in enumerate(labels) if label.name in advice.dropped} == was - still


def next_presses(screen, chance, skill):
    match = screen.match
    usual = GOING_ON.get(screen.stage)
    if usual:
        return [usual]
    presses = good_presses(match, "rings")
    is_finder = screen.stage == "turn"
    if chance.random() > (skill if is_finder else 0.9):
        presses[-1] = f"region:{chance.choice(match.state.board.regions)}"
    return presses


def play_rings(screen, chance, skill):
    match = screen.match
    while match.winners is None:
        luck = chance.random()
        if luck < 0.06:
            undo(screen, chance)
        elif luck < 0.1 and match.state.board.placements:
            one = chance.choice(match.state.board.placements[-3:])
            press(screen, f"overrule:{one.thing}")
            if screen.stage == "overrule":
                now = after(screen, f"region:{one.region ^ 1}")
                checks.hear(now, screen.notice)
        elif luck < 0.35:
            advise(screen, chance)
        else:
            for request in next_presses(screen, chance, skill):
                listen(after(screen, request))
    listen(Moment(screen, match.state))


def rings_screen(seed, players, *, whole_class=False, **options):
    chosen = RingsOptions(RULES, players, rings=KINDS[: 1 + seed % 3], **options)
    display = DisplayOptions(whole_class=whole_class, knows_how=True)
    return RingsScreen(RingsMatch(chosen, (), Dice(seed)), "", display)


def play_a_table_with_stand_ins(seed, first_moves):
    """Ann wins a race on her own device, after the computer has made this many of her first moves."""
    names = (("Ann", "🦊"), ("Ben", "🦉"))
    screen = rings_screen(seed, ("person", "person"), names=names, device=0)
    match = screen.match
    match.unattended = unattended = set()
    while match.winners is None:
        if len(unattended) < first_moves:
            unattended.add(len(match.activity.log))
        for request in good_presses(match, "rings"):
            press(screen, request)
    match.options = replace(match.options, device=1)
    listen(Moment(screen, match.state))


def play_with_advice_that_is_wrong_in_every_ring():
    screen = rings_screen(2, ("learner", "person"), coop=True)
    match = screen.match
    held = " or ".join(f'name = "{thing}"' for thing in match.state.hand)
    for ring, secret in enumerate(match.game.secrets):
        match.play(Advise(ring, f"({secret.text}) xor ({held})"))
    listen(after(screen, "step"))


def play_line(seed, chance):
    options = LineOptions(rule_cards(ikyd.load_deck("characters")), ("person", "person"), keeper="person")
    screen = LineScreen(LineMatch(options, (), Dice(seed)), "", DisplayOptions(knows_how=True))
    for _turn in range(60):
        if screen.match.state.phase in ("pick", "over"):
            return
        if chance.random() < 0.2:
            undo(screen, chance)
        elif screen.stage == "turn" and chance.random() < 0.4:
            press(screen, "trade")
        else:
            for request in ["uncover"] if screen.stage == "cover" else good_presses(screen.match, "line"):
                press(screen, request)


def undo_long_runs():
    """A Keeper takes back a run of three, and the answer about the run before it."""
    options = LineOptions(rule_cards(ikyd.load_deck("characters")), ("person", "person"), keeper="person")
    screen = LineScreen(LineMatch(options, (), Dice(0)), "", DisplayOptions(knows_how=True))
    for request in ["uncover", *good_presses(screen.match, "line")]:
        after(screen, request)
    for answer in (["uncover", "no", "keep"], []):
        run = [f"card:{card}" for card in screen.match.state.hand[:3]]
        for request in ["uncover", *run, "play", *answer]:
            after(screen, request)
    undo(screen, Random(0))


def play_companion(chance):
    running = Running(RingsCompanion(rings_of(RULES, KINDS)))
    screen = RingsCompanionScreen(running, "", DisplayOptions(knows_how=True, panel="count"))
    for number in range(6):
        for turn in range(chance.randint(1, 3)):
            known = DECK.cards[3 * number + turn].name
            do, name = chance.choice([("card", known), ("search", known), ("search", f"zib {number} {turn}")])
            now = replace(after(screen, f"{do}:{name}"), value=name)
            checks.hear(now, screen.names()["next_entry"])
        now = after(screen, f"region:{chance.randrange(8)}")
        assert now.placement.thing.name == name
        checks.hear(now, now.state.board.told(now.placement, ""))
        checks.hear(replace(after(screen, f"search:{name}"), value=name), screen.names()["next_entry"])
        after(screen, "search:")


TABLES = [
    {"players": ("person",)},
    {"players": ("person", "learner"), "coop": True},
    {"players": ("random", "person", "beginner"), "coop": True, "whole_class": True},
    {"players": ("person", "random"), "coop": True, "keeper": "person"},
    {"players": ("person", "person"), "keeper": "person"},
    {"players": ("person", "thinker")},
    {"players": ("person", "person"), "whole_class": True},
]


def test_every_sentence_is_true_whenever_it_is_said():
    chance = Random(0)
    for seed in range(3 * len(TABLES)):
        play_rings(rings_screen(seed, **TABLES[seed % len(TABLES)]), chance, chance.choice([0.1, 0.5, 1]))
    short = rings_screen(2, ("person", "person"))
    deal = short.match.deal
    match = RingsMatch(
        short.match.options, Deal(deal.secrets, deal.hands, deal.pile[:1], deal.keeper_hand), Dice(0)
    )
    play_rings(RingsScreen(match, "", short.display), chance, skill=0)
    for first_moves in (0, 1, 4, 5):
        play_a_table_with_stand_ins(first_moves, first_moves)
    for seed in range(3):
        play_line(seed, chance)
    play_with_advice_that_is_wrong_in_every_ring()
    undo_long_runs()
    play_companion(chance)
    assert checks.unheard == []
