"""These checks hold a table's heading against the game, and against the buttons on the page."""

from typing import NamedTuple

from bs4 import BeautifulSoup

from tests.findings.checks import Checks

checks = Checks()


class Moment(NamedTuple):
    match: object
    page: BeautifulSoup

    @property
    def waits_for_next(self):
        return bool(self.page.select("[data-do=step]:not([data-auto])"))

    def is_due(self, who):
        return self.match.seats[self.match.state.turn].name == who and not self.match.state.laid

    def is_busy_with(self, phase):
        """Says whether someone else is about to make such a move, with no help from this device."""
        may_act = self.page.select(".offer, .to-pick, .button.say")
        return self.match.state.phase == phase and not self.waits_for_next and not may_act


@checks.of("table-next-player")
def next_lets_them_play(moment, who):
    return moment.waits_for_next and moment.match.seats[moment.match.computer_move().seat].name == who


@checks.of("table-next")
def next_goes_on(moment):
    return moment.waits_for_next and moment.match.computer_move() is not None


checks.of("table-thinking")(lambda moment, who: moment.is_busy_with("turn") and moment.is_due(who))
checks.of("table-picking")(lambda moment, who: moment.is_busy_with("pick") and moment.is_due(who))
checks.of("table-opening")(lambda moment: moment.is_busy_with("opening") and not moment.match.state.exchanges)
checks.of("table-clue")(lambda moment: moment.is_busy_with("clue") and moment.match.state.clues_due > 0)
checks.of("table-checking")(lambda moment, keeper: moment.is_busy_with("verdict") and moment.match.state.laid)


@checks.of("table-your-turn")
def their_cards_are_on_offer(moment, who):
    state = moment.match.state
    offered = {button["data-value"] for button in moment.page.select(".offer")}
    return moment.is_due(who) and offered == {card.name for card in state.hands[state.turn]}


@checks.of("table-place-another")
def they_have_just_placed_one_rightly(moment):
    state = moment.match.state
    last = state.board.placements[-1]
    return (last.seat, last.tried) == (state.turn, last.region) and moment.page.select(".offer")


@checks.of("table-rings-slip")
def the_thing_is_not_where_the_secrets_put_it(moment):
    last = moment.match.state.board.placements[-1]
    inside = [bool(last.region >> ring & 1) for ring in range(len(moment.match.game.secrets))]
    return inside != [secret.fits(last.thing) for secret in moment.match.game.secrets]


@checks.of("table-line-slip")
def the_answer_is_not_the_secrets(moment):
    *earlier, last = moment.match.state.exchanges
    end = [card for one in earlier for card in one.added][-1]
    fits = moment.match.game.secret.fits
    if last.kind == "play":
        return all(map(fits, last.cards, [end, *last.cards])) != bool(last.added)
    if last.added:
        return not fits(last.added[0], end)
    return any(fits(card, end) for card in last.cards)


def last_guess(moment, ring):
    """Returns the move that was last made, which must be the guess at this ring."""
    guesses = [move for move in moment.match.activity.log if type(move).__name__ == "Guess"]
    assert moment.match.state.board.labels[len(guesses) - 1].name == ring
    return guesses[-1].rule


checks.of("table-guess-taken")(lambda moment, ring: last_guess(moment, ring) is not None)
checks.of("table-guess-skipped")(lambda moment, ring: last_guess(moment, ring) is None)
