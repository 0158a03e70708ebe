"""These forms hold a deck, or whatever remains after some clues, as plain data that builds it again."""

from ikyd.common.form import Form
from ikyd.files.deck_forms import PackedDeck, RuleForm
from ikyd.files.decks import unpacked
from ikyd.inference.deduction.grids.explaining.steps import GridWalk
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.opening import argument_of
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.generated.enumeration import SEAT
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.rules.deck import Deck
from ikyd.rules.functions import Tabulated
from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import grid_of
from ikyd.rules.logic.form import ArgumentForm
from ikyd.rules.rule import CARD_KEYS, Rule, with_keys
from ikyd.rules.world_form import Worlds
from ikyd.rules.worlds import worlds_deck
from ikyd.teaching.scenes.rule_lists import Worded


class CarriedDeck(Form):
    """This has a deck's cards or else its worlds, and the answers of each Python function that judges it."""

    cards: PackedDeck | None = None
    worlds: Worlds | None = None
    functions: tuple[Tabulated, ...] = ()

    def built(self) -> Deck:
        if self.cards:
            return self.with_functions(unpacked(self.cards))
        assert self.worlds, "It has one or the other."
        return self.with_functions(worlds_deck(self.worlds))

    def with_functions(self, deck: Deck) -> Deck:
        """Teaches a deck the functions, so that their rules can be given by their texts."""
        for table in self.functions:
            deck.rule(table.as_function())
        return deck


def rule_from(written: RuleForm, deck: Deck) -> Rule:
    return with_keys(deck.rule(written.rule), {key: getattr(written, key) for key in CARD_KEYS})


class ListedRules(Form, tag="listed"):
    rules: list[RuleForm]
    weights: list[float]

    def space(self, deck: Deck) -> Space:
        rules = [rule_from(written, deck) for written in self.rules]
        return Space(deck, rules, None if set(self.weights) <= {1} else self.weights)


class AllConjunctions(Form, tag="conjunctions"):
    columns: list[str]
    every_combination: bool = False

    def space(self, deck: Deck) -> Space:
        from ikyd.inference.induction.generated.builders import conjunction_space

        columns = [*map(deck.column, self.columns)]
        return conjunction_space(deck, columns, SEAT, is_of_every_combination=self.every_combination)


class AllFormulas(Form, tag="formulas"):
    tests: list[RuleForm]
    max_tests: int

    def space(self, deck: Deck) -> Space:
        from ikyd.inference.induction.generated.builders import formula_space

        return formula_space([rule_from(test, deck) for test in self.tests], self.max_tests, SEAT)


class JudgedCards(Form):
    """This is a card that fits, or else a card or a run that does not."""

    cards: list[str]
    fits: bool


class HypothesesForm(Form, tag="hypotheses"):
    deck: CarriedDeck
    rules: ListedRules | AllConjunctions | AllFormulas
    clues: list[JudgedCards]

    def built(self) -> Hypotheses:
        seen = Hypotheses.of(self.rules.space(self.deck.built()))
        for clue in self.clues:
            seen = seen.yes(clue.cards[0]) if clue.fits else seen.failed_run(*clue.cards)
        return seen


class JudgedStatement(Worded):
    holds: bool = True


class SuspectsForm(Form, tag="suspects"):
    deck: CarriedDeck
    # In hexadecimal, the bitset of the cards that it begins with.
    start: str
    clues: list[JudgedStatement]
    sees: dict[str, list[str]]

    def built(self) -> Suspects:
        deck = self.deck.built()
        left = Suspects(deck, int(self.start, 16))
        if self.sees:
            left = left.seen_by(self.sees)
        if left.deck is not deck:  # Worlds get a deck of their own, which names the people.
            self.deck.with_functions(left.deck)
        for clue in self.clues:
            left = left.told(clue.rule, clue.holds, text=clue.text)
        return left


class ToldGridForm(Form, tag="grid"):
    grid: GridForm
    clues: list[JudgedStatement]

    def built(self) -> GridSuspects:
        left = GridSuspects(grid_of(self.grid))
        for clue in self.clues:
            left = left.told(str(clue.rule), clue.holds, text=clue.text)
        return left


class GridWalkForm(Form, tag="walk"):
    told: ToldGridForm
    is_shortened: bool = False

    def built(self) -> GridWalk:
        walk = self.told.built().explain()
        return walk.shortened() if self.is_shortened else walk


class CarriedArgument(Form, tag="argument"):
    argument: ArgumentForm

    def built(self) -> Argument:
        return argument_of(self.argument)


SteppedForm = HypothesesForm | SuspectsForm | ToldGridForm | GridWalkForm | CarriedArgument
