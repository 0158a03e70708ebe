"""The Keeper deals, gives verdicts, and chooses the rule cards for the final pick."""

from random import Random

from ikyd.common.chance import shuffled
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.games.dealing import hand_size, of_difficulty
from ikyd.games.line.game import EXTRA_RULES, LineGame, LineState, can_open
from ikyd.games.line.moves import Offer, Open, Verdict
from ikyd.games.line.record import Exchange
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.reasons import says_of
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import cells

FULL_HAND = 7
MOST_PLAYERS = 6
# `can_deal` looks at only this many cards, and takes a larger deck to have enough.
_PLENTY = 100


def check_table(rules: Hypotheses, players: int) -> None:
    """Refuses a table that no secret could make playable."""
    if not 1 <= players <= MOST_PLAYERS:
        cause = _("The line game is for 1 to {most} players besides the Rule Keeper, not {players}.")
        raise IkydError(cause.format(most=MOST_PLAYERS, players=players))
    if len(rules) <= EXTRA_RULES:
        cause = _("The line game needs 3 rule cards or more, but the deck {deck} has {count}.")
        raise IkydError(cause.format(deck=quoted(rules.deck.name), count=len(rules)))
    _hand_size(len(rules.deck), players)


def _hand_size(cards: int, players: int) -> int:
    # The draw pile keeps the first card and a hand's worth, so that a trade brings new cards.
    return hand_size(cards, players + 1, spare=1, full=FULL_HAND)


def deal(rules: Hypotheses, secret: Rule, players: int, chance: Random) -> LineGame:
    """Shuffles and deals, again and again, until the draw pile holds a card that can start the line."""
    check_table(rules, players)
    cards = [card for card in rules.deck if _can_judge(secret, card)]
    size = _hand_size(len(cards), players)
    if not any(can_open(secret, card) for card in cards):
        raise IkydError(_("No line can start under that rule. It needs a first card, and one to follow it."))
    while True:
        order = shuffled(cards, chance)
        pile = order[size * players :]
        if any(can_open(secret, card) for card in pile):
            hands = tuple(order[size * seat : size * (seat + 1)] for seat in range(players))
            return LineGame(rules, secret, hands, pile)


def playable(rules: Hypotheses, difficulty: int | None) -> list[Rule]:
    """Returns the rule cards of a difficulty under which a line can start."""
    marked = of_difficulty(list(rules), difficulty)
    # If none will do, dealing says why.
    return [rule for rule in marked if any(can_open(rule, card) for card in rules.deck)] or marked


def can_deal(secret: Rule, players: int) -> bool:
    """Says whether a secret can judge enough cards to deal to this many players."""
    judged = sum(_can_judge(secret, card) for card in secret.deck.cards[:_PLENTY])
    try:
        _hand_size(judged, players)
    except IkydError:
        return len(secret.deck) > _PLENTY
    return True


def _can_judge(secret: Rule, card: Card) -> bool:
    if secret.looks_back:
        return all(card.cells[cell.column] is not None for cell in cells(secret.formula))
    return secret.answers(None).of(card.index) is not None


def first_cards(game: LineGame) -> list[Card]:
    """Returns the cards of the draw pile that could start the line, in the pile's order."""
    return [card for card in game.pile if can_open(game.secret, card)]


def opening(game: LineGame) -> Open:
    return Open(first_cards(game)[0].name)


def verdict(secret: Rule, laid: Exchange, last: Card | None, chance: Random) -> Verdict:
    """Returns the true verdict. If a traded hand has cards that fit, one of them is chosen at random."""
    if laid.kind == "trade":
        fitting = [card.name for card in laid.cards if secret.fits(card, last)]
        return Verdict((chance.choice(fitting),) if fitting else ())
    plays = zip(laid.cards, (last, *laid.cards), strict=False)
    fits = all(secret.fits(card, previous) for card, previous in plays)
    return Verdict(tuple(card.name for card in laid.cards) if fits else ())


def offer(game: LineGame, state: LineState, chance: Random, *, close_calls: bool) -> Offer:
    """Returns the secret and two other rule cards, shuffled. Close calls are those that lasted longest."""

    def clues_lasted(rule: Rule) -> int:
        clue = state.seen.why_not(rule)
        return clue.number if clue else len(state.seen.history)

    extras = list(shuffled(game.extras(state), chance))
    if close_calls:
        extras.sort(key=lambda rule: -clues_lasted(rule))
    rules = shuffled([game.secret, *extras[:EXTRA_RULES]], chance)
    return Offer(tuple(rule.text for rule in rules))


def slip(secret: Rule, state: LineState) -> Clue | None:
    """Returns the clue with which the last verdict went against the secret, if it did."""
    if state.before_verdict is None:
        return None
    new_clues = state.seen.clues[len(state.before_verdict.seen.clues) :]
    return next((clue for clue in new_clues if says_of(secret, clue) == (not clue.fits)), None)
