"""A scene is one puzzle at one moment. It is never shown, since it may hold a secret.

Each kind of what remains has a subclass of Scene. A step names the subclass that it needs, and all other code
asks only for a Scene.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self

from ikyd.common.feedback import Feedback
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.spaces import Space
from ikyd.inference.panel import Note, Panel, PanelMode
from ikyd.inference.remaining import Remaining
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.grids.grid import LogicGrid
from ikyd.rules.grids.world import World
from ikyd.rules.rule import GivenRule, Rule

# Each kind of step takes its own kind of scene, which `walk` checks before a lesson is played.
AnyScene = Any
# By its name, what fills each {{blank}} of a lesson's prose. It is given the text after the blank's colon.
Blanks = dict[str, Callable[[str], object]]
# A sentence names no more of the survivors than this.
MOST_NAMED = 8


class Solved(NamedTuple):
    """A lesson's summary shows this of a finished puzzle. It draws the `card`, the `world` or the rule."""

    secret: Rule | None
    text: Feedback
    card: Card | None = None
    world: World | None = None


class Tracker(NamedTuple):
    """A worksheet prints these cards to cross out, or these blank grids, for keeping track."""

    cards: Sequence[Card] = ()
    grids: Sequence[list[list[str]]] = ()
    # A staircase is large, so it is printed after the first clues and not before them.
    staircase: LogicGrid | None = None


@dataclass(frozen=True)
class Scene(ABC):
    remaining: Remaining
    # The lists of rules that steps have brought. A lesson's scenes share them, so that each is built once.
    own_spaces: dict[tuple[Deck, str], Space] = field(
        default_factory=dict, compare=False, repr=False, kw_only=True
    )

    # Whether its panel is only a count wherever the whole would answer a question, unless an author says.
    guards_its_panel: ClassVar[bool] = False
    # Whether its clues are the premises of an argument.
    has_premises: ClassVar[bool] = False

    @property
    def deck(self) -> Deck:
        return self.remaining.deck

    @property
    def clue_count(self) -> int:
        return len(self.remaining.clues)

    @property
    def previous_card(self) -> Card | None:
        """Returns the card after which the next one is judged, where order can matter."""
        return None

    def cards(self, names: Iterable[object]) -> tuple[Card, ...]:
        return tuple(self.deck.card(str(name)) for name in names)

    def leaving(self, remaining: Remaining) -> Self:
        """Returns the same puzzle after other clues."""
        return replace(self, remaining=remaining)

    @property
    def is_blank(self) -> bool:
        """Says whether it has nothing to show, as in a lesson whose steps bring all that they are about."""
        return False

    @property
    def stated(self) -> tuple[str, ...]:
        """Returns lines of Markdown that state its argument, if it has one, for paper and for a teacher."""
        return ()

    def ready_for(self, rules: Iterable[GivenRule]) -> Self:
        """Returns the scene in which a step can use these rules. A truth table gains any new letters."""
        return self

    def revealed(self) -> Self:
        """Returns the same puzzle once its secret has been shown, for kinds whose later steps heed that."""
        return self

    def panel_of(
        self, judged: Remaining, notes: Mapping[int, Note], mode: PanelMode, among: int | None
    ) -> Panel:
        """Returns the panel of a step that began at this scene. `judged` may have had more clues since."""
        return judged.panel(notes, mode, among)

    def lagging_panel(self, among: int | None) -> Panel:
        """Returns the list of what remains, to be shown beside later clues that it has yet to take in."""
        return self.panel_of(self.remaining, {}, "list", among)

    @abstractmethod
    def with_secret(self, secret: GivenRule, *, is_listed: bool) -> Self:
        """Returns a new puzzle that begins as this one did, but has another secret."""

    @classmethod
    def refusal(cls, step: str) -> str:
        """Tells an author why a step that needs this kind of scene can't be played in another kind."""
        return _("{step} does not suit this kind of puzzle.").format(step=quoted(step))

    def why_unsuited(self, step: str, needed: type["Scene"]) -> str:
        """Tells an author why a step that needs such a scene can't be played here, or is "" if it can."""
        return "" if isinstance(self, needed) else needed.refusal(step)

    def introduction(self, last: "Scene") -> tuple[str, str]:
        """Returns the prompt and the help with which this puzzle follows another."""
        return _("Here is a **new puzzle**."), ""

    def blanks(self, latest: Self, *, is_strict: bool) -> Blanks:
        """Returns what can be filled in. Counts are this scene's, while `latest` may have a clue more."""
        counts = self.remaining.counts
        return {
            "total": lambda _none: counts[0],
            "left": lambda _none: counts[-1],
            "gone": lambda _none: counts[0] - counts[-1],
            "clues": lambda _none: self.clue_count,
        }

    @abstractmethod
    def solved(self) -> Solved | None:
        """Returns what the summary says of a puzzle that ended here, or None to leave it out."""

    def secret_notes(self) -> Mapping[int, Note]:
        """Returns the note that marks the secret in the panel, if it is to be marked there."""
        return {}

    @property
    def secrets(self) -> Sequence[Rule]:
        """Returns the secret that the puzzle's author chose, or nothing if it has none."""
        return ()

    @property
    def secret_in_words(self) -> str:
        """Returns the secret as a teacher's key gives it, or "" if the puzzle has none."""
        return ""

    @property
    def standing(self) -> str:
        """Returns how many are left of how many, for `ikyd check`."""
        return _("{left} of {total} left").format(left=self.remaining.count, total=self.remaining.counts[0])

    @property
    def listed_rules(self) -> Sequence[Rule]:
        """Returns the rules of a list that someone wrote, which can be printed as rule cards."""
        return ()

    def secret_flaw(self, written: GivenRule) -> str:
        """Returns a remark if the secret that an author wrote is shown as something else."""
        return ""

    def rules_to_letter(self, most: int) -> Sequence[Rule]:
        """Returns the list for a worksheet to print and letter, unless it would have more than `most`."""
        return ()

    def tracker(self, most: int) -> Tracker:
        """Returns what a worksheet prints for keeping track, with no more than `most` cards."""
        return Tracker()


@dataclass(frozen=True)
class _Secret:
    """As a base class of its own, this puts the secret first among a scene's arguments."""

    # A secret card is held as the rule that only it fits.
    secret: Rule = field(hash=False)


@dataclass(frozen=True)
class SecretScene(Scene, _Secret):
    """In this scene the author has chosen a secret, which decides what each clue says."""

    @property
    def secrets(self) -> Sequence[Rule]:
        return (self.secret,)

    @property
    def secret_in_words(self) -> str:
        return self.secret.label

    def blanks(self, latest: Self, *, is_strict: bool) -> Blanks:
        return super().blanks(latest, is_strict=is_strict) | {
            "cards": lambda _none: len(self.deck),
            "secret": lambda _none: quoted(latest.secret.label),
            "says": self._says,
        }

    def _says(self, question: str) -> str:
        """Fills a blank such as {{says: RULE @ CARD}} with what the rule says of the card."""
        text, _at, name = question.rpartition("@")
        return verdict_in_words(self.deck.rule(text).fits(name.strip(), self.previous_card))


def verdict_in_words(fits: bool | None) -> str:
    if fits is None:
        return _("can’t say")
    return _("says yes") if fits else _("says no")
