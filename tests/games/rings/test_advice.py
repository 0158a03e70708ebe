"""In co-op, the computer follows a rule that it was told for as long as the clues allow it."""

import pytest

import ikyd
from ikyd.common.errors import IllegalMove
from ikyd.games.rings.board import region_of
from ikyd.games.rings.moves import Advise, Overrule, Place, Undo
from ikyd.games.seats import GENTLE, STRENGTHS
from tests.games.bots import first
from tests.games.rings.tables import ALIVE, DECK, DOUBLE, FIRST, KINDS, OUTSIDE, Rigged, team


def play_flawlessly(match, *, advises):
    while match.winners is None:
        if advises and match.awaits_advice:
            for ring, secret in enumerate(match.game.secrets):
                match.play(Advise(ring, secret.text))
        if match.awaits_computer:
            match.step()
        else:
            thing = match.state.hand[0]
            match.play(Place(match.state.turn, thing.name, region_of(thing, match.game.secrets)))
    return match


def test_good_advice_wins_games_that_are_lost_without_it():
    def wins(advises):
        games = (team("person", GENTLE, rings=KINDS, seed=seed) for seed in range(12))
        return sum(bool(play_flawlessly(match, advises=advises).winners) for match in games)

    assert wins(advises=False) < 10
    assert wins(advises=True) == 12


@pytest.mark.parametrize("strength", STRENGTHS)
def test_each_computer_follows_advice_from_its_very_first_move(strength):
    match = play_flawlessly(team(strength, "person", rings=KINDS), advises=True)
    assert [one.went_well for one in match.state.board.placements if one.seat == 0] == [True] * 5


def test_a_wrong_rule_is_followed_too_and_a_ring_with_none_is_left_alone():
    match = team("reasoner", "person", secrets=(ALIVE, DOUBLE))
    own = match.computer_move()
    inside = " or ".join(f'name = "{one.thing}"' for one in match.state.board.placements if one.region & 1)
    if own.region & 1:
        match.play(Advise(0, inside or "letters(name) > 99"))
    else:
        match.play(Advise(0, " or ".join(filter(None, [inside, f'name = "{own.thing}"']))))
    assert match.computer_move() == Place(0, own.thing, own.region ^ 1)
    match.play(Advise(0, None))
    assert match.computer_move() == own


def advised():
    """The clues are van, fox and boot, and the computer has been told that the first rule is legs."""
    return Rigged("tree cat", "key", pile="bee", coop=True).make(Advise(0, "legs"))


def test_a_clue_drops_a_rule_and_undoing_or_overruling_that_clue_brings_it_back():
    legs = DECK.rule("legs")
    assert advised().view().followed == (legs, None)
    assert advised().place("tree", OUTSIDE).view().followed == (None, None)
    for move in (Undo(), Undo(placement=True), Overrule("tree", OUTSIDE)):
        assert advised().place("tree", OUTSIDE).make(move).view().followed == (legs, None)


@pytest.mark.parametrize("move", [Undo(), Undo(placement=True), Overrule("cat", OUTSIDE)])
def test_going_back_keeps_the_advice_that_was_given_since(move):
    table = advised().place("cat", FIRST).make(Advise(0, None), Advise(1, DOUBLE), move)
    assert table.state.advice == (None, DECK.rule(DOUBLE))


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Advise(0, "not alive"), "“van” is not in Attribute, but that rule lets it in."),
        (Advise(0, "letters(name) > 9"), "“fox” is in Attribute, but that rule keeps it out."),
        (Advise(0, "previous.alive"), "previous card"),
        (Advise(2, ALIVE), "no such ring"),
        (Advise(-1, ALIVE), "no such ring"),
    ],
)
def test_advice_that_cannot_hold_is_refused(move, cause):
    with pytest.raises(ikyd.IkydError, match=cause):
        advised().make(move)


def test_there_is_no_advice_in_a_race_or_after_the_end():
    with pytest.raises(IllegalMove, match="only in co-op"):
        Rigged("cat", "key").make(Advise(0, ALIVE))
    with pytest.raises(IllegalMove, match="The game is over"):
        Rigged("cat", coop=True).place("cat", FIRST).make(Advise(0, ALIVE))


def test_advice_is_no_turn_and_no_choice_and_leaves_the_review_alone():
    told, silent = (play_flawlessly(team("person", "reasoner", seed=3), advises=one) for one in (True, False))
    assert told.state.board == silent.state.board
    assert len(told.activity.log) > len(silent.activity.log)
    assert (told.moves_of(), [*told.choices()]) == (silent.moves_of(), [])
    assert [move.told for move in told.review().moves] == [move.told for move in silent.review().moves]


def new_game(*players, coop=True):
    return ikyd.new_game("rings", seed=7, players=players, coop=coop, secret=[ALIVE, DOUBLE])


def test_python_can_pause_before_the_computer_and_advise_it_with_an_empty_hand():
    game = new_game("person", "random")
    secrets = [DECK.rule(ALIVE), DECK.rule(DOUBLE)]
    while not game.is_paused:
        moves = game.view().legal_moves
        right = [
            move for move in moves if move.rings == tuple(one.fits(move.cards[0].name) for one in secrets)
        ]
        game = game.play(right[0], pause=True)
    assert (game.view().seat, game.view().hand, game.view().legal_moves) == (0, (), ())
    told = game.play(game.view().advise("attribute", "Is alive")).play(game.view().advise(1, secrets[1]))
    assert (told.is_paused, told.turn, [*told.view().advice]) == (True, 5, secrets)
    assert told.play(told.view().advise(0, None)).view().advice == (None, secrets[1])
    assert (told.go_on().winners, told.go_on().turn) == ((0, 1), 10)
    assert game.go_on(pause=True).is_paused


def test_python_can_tell_a_function_and_is_refused_in_words():
    game = new_game("person", "learner")
    assert game.play(game.view().advise(0, lambda card: card.alive)).view().advice[0].fits("cat")
    with pytest.raises(ikyd.IkydError, match=r"is not allowed: .* but that rule"):
        game.play(game.view().advise(0, "not alive"))
    with pytest.raises(ikyd.IkydError, match="ring: there is no “context”"):
        game.view().advise("context", ALIVE)
    with pytest.raises(ikyd.IkydError, match="not paused"):
        game.go_on()
    others = [new_game("person", "learner", coop=False), new_game("person", first), ikyd.new_game("line")]
    for view in (game.view(1), *(other.view() for other in others)):
        with pytest.raises(ikyd.IkydError, match="Only a person can tell a rule"):
            view.advise(0, ALIVE)
