"""This module opens the game that `ikyd.play` asked for, for a live widget and for a recipe alike."""

from dataclasses import replace
from typing import NamedTuple

from ikyd.classroom.session import Session
from ikyd.common.chance import Dice
from ikyd.games.options import Options
from ikyd.inference.panel import PanelMode
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Function, nodes
from ikyd.screens.games.lobby import GameScreens, Lobby
from ikyd.screens.screen import DisplayOptions


def has_a_function(rule: Rule) -> bool:
    return any(isinstance(node, Function) for node in nodes(rule.formula))


class GameCall(NamedTuple):
    """These are the checked arguments of a game with seats."""

    screens: GameScreens
    key: str
    options: Options
    secrets: tuple[Rule, ...]
    panel: PanelMode

    @property
    def can_be_stored(self) -> bool:
        """Says whether a store can hold the game. It can't hold a secret that is a Python function."""
        return not any(map(has_a_function, self.secrets))

    def open(self, session: Session, display: DisplayOptions, dice: Dice) -> Lobby:
        """Returns the student's last game, or else deals one."""
        if not self.can_be_stored:
            session = Session.alone()
        display = replace(display, panel=self.panel)
        lobby = Lobby(self.screens, session, self.key, self.options, display)
        if lobby.game is None:
            lobby.deal(self.options, dice, self.secrets)
        return lobby
