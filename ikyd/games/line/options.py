"""The line game adds one option of its own: whether the final pick is among close calls."""

from dataclasses import dataclass

from ikyd.common.translation import _
from ikyd.games.line.keeper import MOST_PLAYERS, check_table
from ikyd.games.options import Options, SecretPrompt


@dataclass(frozen=True)
class LineOptions(Options):
    keeper_role = _("Rule Keeper")
    most_players = MOST_PLAYERS

    close_calls: bool = False

    def prompts(self) -> list[SecretPrompt]:
        if self.keeper != "table":
            check_table(self.rules, len(self.players))
        return [SecretPrompt(_("Rule Keeper, choose your secret rule."), self.rules)]
