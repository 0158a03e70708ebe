"""A game's set-up screen, and the way from it to the table and back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ikyd.classroom.desk import Desk
from ikyd.classroom.stored_games import Dealt, as_dealt, keep_game
from ikyd.classroom.works import reading_back
from ikyd.drawing.pages import page
from ikyd.files.places import deck_files
from ikyd.games.dealing import Dice
from ikyd.games.options import Options
from ikyd.games.rings.kinds import on_offer
from ikyd.games.seats import SITTERS, Sitter
from ikyd.games.sitting import Sitting
from ikyd.logic.errors import IkydError
from ikyd.logic.rules import Rule
from ikyd.widgets.games.catalog import Boxed
from ikyd.widgets.games.choosing import ChoosingScreen
from ikyd.widgets.games.game_screen import PANEL_MODES, GameScreen, Look, usual_panel
from ikyd.widgets.screen import Page, Screen

MAX_SEED = 40


class Lobby:
    def __init__(
        self, boxed: Boxed, options: Options, look: Look, on_deck: Callable[[str], Options] | None = None
    ) -> None:
        """`on_deck` gives the first options for a deck by its name, where there is a choice of decks."""
        self.title, self._on_deck = boxed.title, on_deck
        self._boxed, self._options, self._look = boxed, options, look
        # The last game is kept until another is dealt, so that a slip of the finger loses nothing.
        self.game: GameScreen | None = None
        self._dealt: tuple[Options, Dice, tuple[Rule, ...]] | None = None
        self._on_show: Screen | None = None
        self._turn = 0
        self._seed = self._notice = ""
        self._keeping: tuple[Desk, str] | None = None

    def kept(self, desk: Desk, activity: str) -> "Lobby":
        """From now on games are stored. The last one that was comes back, in place of any on show."""
        self._keeping = desk, activity
        desk.works.know(self._options.rules.deck)
        if work := desk.latest(activity):
            options, dice, deal = as_dealt(desk.works, work)
            self._look.knows_how, self._look.panel = True, self._look.panel if deal else usual_panel(options)
            with reading_back():
                game = self._boxed.screen(options, dice, deal or (), self._look, False)
                game.running.follow(desk.works.log(work))
            is_same_deck = options.rules.deck is self._options.rules.deck
            self._options = options if is_same_deck else self._on_current_deck(options)
            self.game, self._dealt = (
                game,
                (options, dice, tuple(map(options.rules.deck.rule, deal.secrets if deal else ()))),
            )
            self._show(game)
        elif self.game and self._dealt:
            self._keep(self.game, *self._dealt[:2])
        return self

    def _on_current_deck(self, options: Options) -> Options:
        """For the next game, which is dealt from the deck as it is now."""
        with suppress(IkydError):
            return self._on_deck(options.rules.deck.name) if self._on_deck else self._options
        return self._options

    def _keep(self, game: GameScreen, options: Options, dice: Dice) -> None:
        if self._keeping:
            (desk, activity), running = self._keeping, game.running
            dealt = Dealt(options, dice, running.deal if isinstance(running, Sitting) else None)
            keep_game(desk.works, desk.owner, activity, self._boxed.name, dealt, running)

    def refresh(self) -> bool:
        if self.game is None or not self.game.running.catch_up():
            return False
        self.game.moved_elsewhere()
        return True

    @property
    def is_under_way(self) -> bool:
        return self.game is not None and not self.game.is_over

    def enter(self, *, whole_class: bool) -> None:
        """Comes in from the home page, where a finished game gives way to the set-up."""
        self._look.whole_class = whole_class
        self._show(self.game if self.is_under_way else None)

    def start(self, dice: Dice, secrets: tuple[Rule, ...] = ()) -> None:
        """Deals a game, once a person who keeps the secrets has chosen each."""
        self._deal(self._options, dice, secrets, keeper_is_here=False)

    def _deal(self, options: Options, dice: Dice, secrets: tuple[Rule, ...], *, keeper_is_here: bool) -> None:
        asks = self._boxed.asks(options)
        if options.keeper == "person" and len(secrets) < len(asks):

            def take(secret: Rule) -> None:
                self._deal(options, dice, (*secrets, secret), keeper_is_here=True)

            covered = options.people > 1 and not keeper_is_here
            self._show(
                ChoosingScreen(
                    asks[len(secrets)], self._look, take, dice("draw", len(secrets)), covered=covered
                )
            )
            return
        game = self._boxed.screen(options, dice, secrets, self._look, keeper_is_here)
        self._keep(game, options, dice)
        self.game, self._dealt = game, (options, dice, secrets)
        self._show(self.game)

    def _show(self, screen: Screen | None) -> None:
        self._on_show, self._seed = screen, ""
        self._turn += 1

    def page(self) -> Page:
        if self._on_show:
            inner = self._on_show.page()
            return inner._replace(turn=f"{self._turn}/{inner.turn}")
        options = self._options
        html = page(
            "games/lobby",
            boxed=self._boxed,
            options=options,
            look=self._look,
            way=self._boxed.way_of(options),
            sitters=SITTERS,
            rings=on_offer(options.rules) if self._boxed.has_rings else {},
            levels=sorted({rule.difficulty for rule in options.rules if rule.difficulty}),
            under_way=self.is_under_way,
            max_seed=MAX_SEED,
            decks=[*dict.fromkeys([*deck_files(), options.rules.deck.name])] if self._on_deck else [],
            notice=self._notice,
        )
        return Page(html, str(self._turn), announcement=self._notice)

    def act(self, do: str, value: str) -> None:
        self._notice = ""
        try:
            if do == "set-up":
                self._show(None)
            elif do in ("play-again", "same-again") and self._dealt and self.game and self.game.is_over:
                options, dice, secrets = self._dealt
                again = (dice, secrets) if do == "same-again" else (dice.next(), ())
                self._deal(options, *again, keeper_is_here=False)
            elif self._on_show:
                self._on_show.act(do, value)
            elif do == "start":
                self.start(Dice(self._seed.strip() or None))
            elif do == "resume":
                self._show(self.game)
            else:
                self._edit(do, value)
        except IkydError as error:
            self._show(None) if self._on_show else None
            self._notice = str(error)

    def _edit(self, do: str, value: str) -> None:
        options, players, boxed = self._options, self._options.players, self._boxed
        seatings: dict[str, tuple[Sitter, ...]] = {
            f"{seat}:{sitter}": (*players[:seat], sitter, *players[seat + 1 :])
            for seat in range(len(players))
            for sitter in SITTERS
        }
        match do:
            case "way" if value in boxed.ways:
                options = replace(options, keeper=boxed.ways[value].keeper, players=boxed.ways[value].players)
                self._look.panel = usual_panel(options)
            case "seat" if value in seatings:
                options = replace(options, players=seatings[value])
            case "deck" if self._on_deck and value in deck_files():
                options = replace(
                    self._on_deck(value), players=players, keeper=options.keeper, coop=options.coop
                )
            case "add-seat" if len(players) < boxed.most_players:
                options = replace(
                    options, players=(*players, "reasoner" if "reasoner" in players else "person")
                )
            case "drop-seat" if len(players) > 1:
                options = replace(options, players=players[:-1])
            case "difficulty":
                marks = {str(rule.difficulty): rule.difficulty for rule in options.rules}
                options = replace(options, difficulty=marks.get(value))
            case "close-calls":
                options = replace(options, close_calls=not options.close_calls)
            case "coop":
                options = replace(options, coop=value == "yes")
            case "ring" if boxed.has_rings and value in (kinds := on_offer(options.rules)):
                chosen = tuple(kind for kind in kinds if (kind in options.rings) != (kind == value))
                options = replace(options, rings=chosen or options.rings)
            case "panel":
                self._look.panel = next((mode for mode in PANEL_MODES if mode == value), self._look.panel)
            case "whole-class" if self._look.may_project:
                self._look.whole_class = not self._look.whole_class
            case "seed":
                self._seed = value[:MAX_SEED]
        self._options = options
