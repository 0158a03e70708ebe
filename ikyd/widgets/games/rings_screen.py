"""The screen of Things in Rings: whose things are on show, and which presses are moves."""

from collections.abc import Sequence
from typing import Literal

from ikyd.games.review import Review
from ikyd.games.rings import explaining, players
from ikyd.games.rings.moves import GiveClue, Guess, Move, Overrule, Place, Undo, Verdict
from ikyd.games.rings.reviewing import review_game
from ikyd.games.rings.table import Table
from ikyd.games.rings.views import View, Who
from ikyd.logic.bitsets import members
from ikyd.logic.cards import Card
from ikyd.logic.errors import IllegalMove
from ikyd.logic.grammar import MAX_LENGTH
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.naming import rule_meant
from ikyd.logic.panel import to_choose_from
from ikyd.logic.reasons import why_it_says
from ikyd.logic.translation import _
from ikyd.widgets.answering import region_named
from ikyd.widgets.games.game_screen import GameScreen, Look

Stage = Literal["overrule", "slip", "cover", "waiting", "clue", "turn", "verdict", "guess", "over"]
_STAGES: tuple[Stage, ...] = ("clue", "turn", "verdict", "guess", "over")


class RingsScreen(GameScreen):
    template = "games/rings"
    brief_panels = True

    def __init__(self, table: Table, look: Look, *, keeper_is_here: bool = False) -> None:
        super().__init__(look)
        self.table = table
        # Who last lifted the cover.
        self._holder: Who = "knower" if keeper_is_here else None
        self._chosen: Card | None = None
        self._overruling: Card | None = None
        self._slipped = False
        self._picked = self._typed = ""

    @property
    def is_over(self) -> bool:
        return self.table.state.phase == "over"

    def review(self) -> Review:
        return review_game(self.table.game, self.table.state, self.table.seats)

    def _seens(self) -> Sequence[Hypotheses]:
        return self.table.state.seens

    @property
    def _mover(self) -> Who:
        """Who must hold the device now. On a projector a verdict is public, as there is no peeking."""
        state = self.table.state
        if state.phase == "clue" or (state.phase == "verdict" and not self._look.whole_class):
            return "knower"
        return state.turn if state.phase == "turn" else None

    @property
    def _stage(self) -> Stage:
        table = self.table
        if self._overruling or self._slipped:
            return "overrule" if self._overruling else "slip"
        if table.awaits_computer:
            return "waiting"
        if table.options.people > 1 and self._mover not in (None, self._holder):
            return "cover"
        return next(stage for stage in _STAGES if stage == table.state.phase)

    def _view(self) -> View:
        """The view of whoever holds the device, or an onlooker's while it is passed on."""
        table = self.table
        finders = [seat.number for seat in table.seats if seat.is_person]
        if table.options.people == 1 and finders:
            return table.view(finders[0])
        return table.view(self._mover if self._stage in ("clue", "turn") else None)

    def _names(self) -> dict[str, object]:
        table, view, stage = self.table, self._view(), self._stage
        is_knower = table.options.keeper == "person"
        may_peek = is_knower and (table.options.people == 1 or self._holder == "knower")
        return {
            "view": view,
            "seats": table.seats,
            "stage": stage,
            "news": self._news(view),
            "chosen": self._chosen,
            "overruling": self._overruling,
            "thinking": self._thinking(),
            "hint": explaining.hint(view) if self._hint_stage and stage == "turn" else None,
            "hinted_region": players.by_reason(view).region if self._hint_stage > 1 else None,
            "is_knower": is_knower,
            "is_watched": not table.options.people,
            "can_undo": self._can_undo(view),
            "can_overrule": bool(view.board.placements) and not view.guessed,
            "guessable": to_choose_from(view.seens[view.guessed]) if stage == "guess" else None,
            "picked": self._picked,
            "typed": self._typed,
            "peek": self._peek() if self._peeking and may_peek else None,
            "may_peek": may_peek,
            "secrets": [one.secret for one in view.revealed],
            "ending": self._ending(view),
        }

    def _can_undo(self, view: View) -> bool:
        """A human Knower can undo an answer, and a teacher at the projector a placement."""
        if self.table.options.keeper == "person":
            return bool(view.board.placements) and not view.guessed
        tried = any(one.seat is not None for one in view.board.placements)
        return self._look.whole_class and tried and not view.guessed

    def _news(self, view: View) -> str:
        if not view.board.placements:
            return ""
        last = view.board.placements[-1]
        if all(one.seat is None for one in view.board.placements) and not view.clues_due:
            return _("The Knower has placed {count} clues.").format(count=len(view.board.placements))
        return view.board.told(last, _("Knower") if last.seat is None else self.table.seats[last.seat].name)

    def _ending(self, view: View) -> str:
        match view.ending:
            case "won" if view.coop and len(view.winners) > 1:
                return _("Everyone wins!")
            case "won":
                return self.table.seats[view.winners[0]].wins
            case "out of clues":
                return _("The Knower has no clues left. The rings win this time.")
            case "out of things":
                return _("There are no things left to draw. Nobody wins.")
        return ""

    def _thinking(self) -> str:
        """Why a computer placed its thing. It is kept from Finders, whose thinking it would do."""
        table, state = self.table, self.table.state
        asked = state if state.laid else None if table.options.people else state.before
        if "person" in table.options.players or not asked or not asked.laid:
            return ""
        plan = table.computer_plan(asked)
        return explaining.why(plan, asked.board, asked.seens) if plan else ""

    def _peek(self) -> dict[str, object]:
        secrets, board = self.table.game.secrets, self.table.state.board
        last = board.placements[-1] if self._slipped else None
        whys = (
            [why_it_says(secrets[ring], last.thing, None) for ring in members(last.overruled)] if last else []
        )
        return {"rules": secrets, "names": [label.name for label in board.labels], "why": " ".join(whys)}

    def _act(self, do: str, value: str) -> None:
        view = self._view()
        match self._stage, do:
            case "cover", "uncover":
                self._holder = self._mover
                self._new_turn()
            case "waiting", "step" | "forward":
                self._play(None)
            case "turn" | "clue", "thing":
                self._chosen = self._in_hand(value, view)
            case "turn" | "clue", "drop":
                region, _colon, name = value.partition(":")
                self._chosen = self._in_hand(name, view)
                self._act("region", region)
            case "turn", "hint":
                self._hinted(explaining.hint(view))
            case _, "region":
                self._play(self._at(region_named(value, view.board), view))
            case "guess", "pick":
                self._picked, self._typed = value, ""
            case "guess", "type":
                self._picked, self._typed = "", value[: MAX_LENGTH + 1]
            case "guess", "guess":
                if not (text := self._picked or self._typed.strip()):
                    raise IllegalMove(_("Choose a rule first."))
                self._play(Guess(rule_meant(text, view.seens[view.guessed]).text))
            case "guess", "pass":
                self._play(Guess(None))
            case _, "overrule" if not view.guessed:
                thing = self.table.game.deck.card(value)
                view.board.place_of(thing)
                self._overruling = thing
                self._moved("")
            case ("overrule", "cancel") | ("slip", "keep"):
                self._overruling, self._slipped = None, False
                self._new_turn()
            case _, "undo" if self._can_undo(view):
                self._play(Undo(placement=self.table.options.keeper != "person"))

    def _in_hand(self, name: str, view: View) -> Card | None:
        return next((thing for thing in view.hand if thing.name == name), None)

    def _at(self, region: int, view: View) -> Move:
        """What a tap on a region means just now."""
        stage = self._stage
        if self._overruling:
            return Overrule(self._overruling.name, region)
        if stage == "verdict":
            return Verdict(region)
        if stage not in ("turn", "clue"):
            raise IllegalMove(_("The game is over.") if view.ending else _("It is not your turn."))
        if not self._chosen:
            raise IllegalMove(_("Tap a thing first."))
        return (
            Place(view.turn, self._chosen.name, region)
            if stage == "turn"
            else GiveClue(self._chosen.name, region)
        )

    def _play(self, move: Move | None) -> None:
        """Makes a person's move, or with None a computer's."""
        table = self.table
        asked = table.state.before
        table.play(move) if move else table.step()
        if isinstance(move, Overrule) and not (asked and asked.laid and asked.laid.thing.name == move.thing):
            self._notice = _("It has moved. Hands and turns stay as they are.")
        self._slipped = isinstance(move, Verdict | GiveClue) and bool(
            table.state.board.placements[-1].overruled
        )
        if self._holder != "knower" and not (isinstance(move, Place) and self._holder == self._mover):
            self._holder = None  # Only a Finder who was right goes on without a cover.
        self._chosen = self._overruling = None
        self._picked = self._typed = ""
        self._moved("" if table.state.laid or table.state.guesses else self._news(self._view()))
