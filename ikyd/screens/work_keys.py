"""A call in a notebook keeps its work under a key that is made from the call's arguments.

The store holds only the key, and not the arguments, so no key can be migrated. These recipes are therefore
the definition of that part of the format, and must never change.
"""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256

from ikyd.classroom.store.digests import cells_of
from ikyd.files.decks import source_of
from ikyd.games.options import Options
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.deck import Deck
from ikyd.rules.functions import is_nameless, name_of

# An argument that is added to `ikyd.play` may join these only in the calls that give it.
_PLAY_ARGUMENTS = "game seed players keeper difficulty secret rings coop close_calls panel whole_class"


def _shortened(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


def key_for_start(start: Hypotheses | Deck) -> str:
    """Returns enough to tell a deck, or a deck with some rules and clues, from a notebook's others."""
    if isinstance(start, Deck):
        return _shortened(repr(cells_of(start)))
    clues = [(clue.fits, [card.name for card in clue.cards]) for clue in start.clues]
    return _shortened(repr([key_for_start(start.deck), clues, [*map(hex, start.history)]]))


def key_for_argument(argument: Argument) -> str:
    """Returns what tells one argument or table from another. Its key changes no answer, and is left out."""
    form = argument.form
    sentences = [form.bare_premises, form.bare_conclusion, form.formulas]
    return _shortened(repr([*sentences, form.parts, form.existential_import]))


def key_for_suspects(left: Suspects) -> str:
    """Returns what tells some suspects and their clues from a notebook's others."""
    clues = [(clue.rule.text, clue.holds) for clue in left.clues]
    return _shortened(repr([key_for_start(left.deck), clues, [*map(hex, left.history)]]))


def key_for_solo_game(seed: object, deck: Deck) -> str:
    return _shortened(repr([seed, key_for_start(deck)]))


def key_for_game(given: Mapping[str, object], options: Options, deck: Deck, *, is_in_notebook: bool) -> str:
    """Returns the key for the arguments of `ikyd.play`. A served page knows the deck by its name alone."""
    if options.bots:  # A function's own repr has its address, which changes.
        # A key has Python's own word for a function with no name, which no screen shows.
        bots = {
            seat: replace(bot, name=name_of(bot.function)) if is_nameless(bot.function) else bot
            for seat, bot in options.bots.items()
        }
        given = {**given, "players": [(seat.kind, seat.name) for seat in replace(options, bots=bots).seats]}
    call = repr([(name, given[name]) for name in _PLAY_ARGUMENTS.split()])
    if is_in_notebook:
        return _shortened(call + key_for_start(deck))
    return _shortened(call + ("table" if source_of(deck).is_a_frame else deck.name))
