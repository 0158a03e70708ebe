"""The screen of Things in Rings: whose things are on show, and which presses are moves."""

from collections.abc import Sequence

from ikyd.games.review import Review
from ikyd.games.rings import explaining, players
from ikyd.games.rings.moves import GiveClue, Guess, Move, Overrule, Place, Undo, Verdict
from ikyd.games.rings.reviewing import review_game
from ikyd.games.rings.table import Table
from ikyd.games.rings.views import View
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
from ikyd.widgets.games.table_screen import TableScreen


class RingsScreen(TableScreen[Table]):
    template = "games/rings"
    brief_panels = True
    _slipped = False

    def _forget_choices(self) -> None:
        self._chosen: Card | None = None
        self._overruling: Card | None = None
        self._picked = self._typed = ""

    def review(self) -> Review:
        return review_game(self.table.game, self.table.state, self.table.seats)

    def _seens(self) -> Sequence[Hypotheses]:
        return self.table.state.seens

    @property
    def _stage(self) -> str:
        return "overrule" if self._overruling else "slip" if self._slipped else self._phase

    def _view(self) -> View:
        is_passed_on = self._device is None and self.table.options.people > 1
        return self.table.view(None if is_passed_on and self._stage in ("overrule", "slip") else self._viewer)

    def _names(self) -> dict[str, object]:
        view, stage = self._view(), self._stage
        return self._table_names() | {
            "view": view,
            "stage": stage,
            "chosen": self._chosen,
            "overruling": self._overruling,
            "thinking": self._thinking(),
            "hint": explaining.hint(view) if self._hint_stage and stage == "turn" else None,
            "hinted_region": players.by_reason(view).region if self._hint_stage > 1 else None,
            "can_undo": self._can_undo(view),
            "can_overrule": self._can_overrule(view),
            "guessable": to_choose_from(view.seens[view.guessed]) if stage == "guess" else None,
            "picked": self._picked,
            "typed": self._typed,
            "peek": self._peek() if self._peeking and self._may_peek else None,
            "secrets": [one.secret for one in view.revealed],
            "ending": self._ending(view),
        }

    def _can_undo(self, view: View) -> bool:
        """A human Knower can undo an answer, and a teacher at the projector a placement."""
        if self.table.options.keeper == "person":
            return self._can_overrule(view)
        tried = any(one.seat is not None for one in view.board.placements)
        return self._look.whole_class and tried and not view.guessed

    def _can_overrule(self, view: View) -> bool:
        """Round one device the players decide together. With a device each, only the Knower may."""
        return bool(view.board.placements) and not view.guessed and self._device in (None, "keeper")

    def _news(self) -> str:
        view = self.table.view(None)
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
                self._uncover()
            case "waiting", "step" | "forward" if self.table.awaits_computer:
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
            case _, "overrule" if self._can_overrule(view):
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
        if self._holder != "keeper" and not (isinstance(move, Place) and self._holder == self._mover):
            self._holder = None  # Only a Finder who was right goes on without a cover.
        self._forget_choices()
        self._moved("" if table.state.laid or table.state.guesses else self._news())
