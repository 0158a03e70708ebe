"""No review faults the move that won, and a ring's panel numbers its clues as the list of moves does."""

import ikyd
from ikyd.games.rings.board import Placement, taught_by
from ikyd.games.rings.reviewing import review_game
from ikyd.games.rules_left import NumberedAsPlaced
from ikyd.games.who.dealing import WhoDeal
from ikyd.games.who.game import WhoGame
from ikyd.games.who.moves import Name
from ikyd.games.who.reviewing import review_of
from ikyd.inference.induction.panel import rule_panel
from tests.games.line.tables import DECK, PINK, cards
from tests.games.rings.tables import BOTH, with_short_lists
from tests.games.rings.test_review import player_of


def test_the_winning_name_is_not_faulted():
    deck = ikyd.load_deck("monsters")
    names = tuple(card.name for card in deck.cards[:24])
    game = WhoGame(deck, WhoDeal(names, names[0]))
    review = review_of(game, game.apply(game.start(), Name(names[0])))
    (move,) = review.moves
    assert (move.remark, move.skill, review.moment) == ("You found it! A lucky guess, out of 24.", None, None)
    assert review.verdict.startswith("You named it with question 1, while 24 were still possible.")


def test_the_winning_placement_is_not_judged_as_a_test():
    table = with_short_lists("bee", "key").place("bee", BOTH)
    assert review_game(table.game, table.state, player_of).moves[-1].remark == "That emptied the hand."


def test_an_overruled_thing_keeps_its_number_in_a_rings_panel():
    things = cards("pink cat 3, blue cat 1, pink goat 2")
    placements = [Placement(things[0], 1), Placement(things[1], 1, overruled=1), Placement(things[2], 1)]
    (seen,) = taught_by(placements, [ikyd.hypotheses(DECK, [PINK, "character = cat"])])
    _pink, cats = rule_panel(NumberedAsPlaced(seen, things)).tiles
    assert cats.reason.startswith("Clue 3 is a goat")
