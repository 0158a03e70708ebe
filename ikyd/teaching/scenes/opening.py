"""This module opens the puzzle that a lesson or a step describes. It alone tells which kind that is."""

from dataclasses import replace
from typing import Protocol

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.column_suspects import ColumnSuspects
from ikyd.rules.deck import Deck
from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import grid_of
from ikyd.rules.logic.form import ArgumentForm
from ikyd.rules.rule import GivenRule
from ikyd.rules.world_form import Worlds
from ikyd.rules.worlds import worlds_beyond_a_deck, worlds_deck
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.column_scene import ColumnScene
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.knowledge_scene import KnowledgeScene
from ikyd.teaching.scenes.logic.opening import argument_scene
from ikyd.teaching.scenes.rule_lists import RuleList, SuspectList, own_space, space_of
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.scenes.suspect_scene import SuspectScene, suspects_of


class WrittenPuzzle(Protocol):
    """A lesson's form has these fields, and so has a step that brings a new secret."""

    rules: RuleList | None
    secret_is_listed: bool
    suspects: SuspectList | None
    worlds: Worlds | None
    grid: GridForm | None
    argument: ArgumentForm | None
    sees: dict[str, list[str]] | None

    @property
    def secret(self) -> GivenRule: ...


def grid_scene(written: WrittenPuzzle) -> GridScene:
    """Returns the puzzle of a form that has a grid. Unlike any other kind, it needs no deck."""
    assert written.grid
    others = {"rules": written.rules, "suspects": written.suspects, "worlds": written.worlds}
    for name, given in others.items():
        if given:
            raise IkydError(_("a puzzle with a “grid” has no use for {name}.").format(name=quoted(name)))
    with within("“grid”"):
        grid = grid_of(written.grid)
    return GridScene.opening(grid, written.secret)


def _argument_scene(written: WrittenPuzzle) -> Scene:
    """Returns the puzzle of a form that has an argument, which must be all that it has."""
    assert written.argument
    for name in ("secret", "rules", "suspects", "worlds", "grid"):
        if getattr(written, name):
            cause = _("an “argument” takes its premises as given, and has no use for {name}. Take one out.")
            raise IkydError(cause.format(name=quoted(name)))
    return argument_scene(written.argument)


def deck_of_worlds(worlds: Worlds) -> Deck:
    """Returns the deck of these worlds or, if they are too many for one, the deck that their grid has."""
    left = _as_only_a_grid(worlds)
    return worlds_deck(worlds) if left is None else left.deck


def _as_only_a_grid(worlds: Worlds | None) -> ColumnSuspects | None:
    if worlds and (beyond := worlds_beyond_a_deck(worlds)):
        blank, columns = beyond
        return ColumnSuspects(columns.grid, blank=blank, columns=columns)
    return None


def _check_has_a_secret(written: WrittenPuzzle) -> None:
    if written.secret == "" and written.worlds:
        cause = _(
            "“secret” is missing. Among “worlds”, the secret decides whether each clue is true. To take "
            "clues as given, with no secret, use an “argument” or a “grid” in place of “worlds”."
        )
        raise IkydError(cause)
    if written.secret == "":
        raise IkydError(_("{name} is missing.").format(name="“secret”"))


def _knowledge_scene(deck: Deck, written: WrittenPuzzle, last: Scene | None = None) -> KnowledgeScene:
    """Returns the puzzle of a form that has "sees". With no suspects of its own, it has the last puzzle's."""
    for name, given in {"rules": written.rules, "grid": written.grid, "argument": written.argument}.items():
        if given:
            raise IkydError(_("a puzzle with “sees” can’t have {name}.").format(name=quoted(name)))
    if written.worlds:
        with within("“worlds”"):
            deck = worlds_deck(written.worlds)
    elif last and not isinstance(last, SuspectScene | RuleScene):
        raise IkydError(_("the last puzzle has no deck to go on with, so “sees” needs “worlds”."))
    if isinstance(last, SuspectScene) and not (written.suspects or written.worlds):
        left = last.remaining
    else:
        left = suspects_of(deck, written.suspects)
    return KnowledgeScene.opening(left.seen_by(written.sees), written.secret)


def first_scene(deck: Deck, written: WrittenPuzzle) -> Scene:
    """Returns a lesson's first puzzle. With no list of its own, it has the deck's rule cards."""
    if written.sees is not None:
        return _knowledge_scene(deck, written)
    if written.argument:
        return _argument_scene(written)
    if written.grid:
        return grid_scene(written)
    _check_has_a_secret(written)
    if (left := _as_only_a_grid(written.worlds)) is not None:
        if written.suspects not in (None, "all"):
            raise IkydError(_("these worlds are too many to list, so take out “suspects”."))
        return ColumnScene.of_secret(left, written.secret)
    if written.suspects or written.worlds:
        return CardScene.opening(deck, written.suspects, written.secret)
    space = space_of(deck, written.rules)
    return RuleScene.opening(space, written.secret, is_listed=written.secret_is_listed)


def next_scene(last: Scene, written: WrittenPuzzle) -> Scene:
    """Returns a later puzzle. With no list of its own, it begins as the last one did."""
    if written.sees is not None:
        return replace(_knowledge_scene(last.deck, written, last), own_spaces=last.own_spaces)
    if written.argument:
        return _argument_scene(written)
    if written.grid:
        return grid_scene(written)
    if isinstance(last, KnowledgeScene) and not (written.suspects or written.worlds or written.rules):
        return last.with_secret(written.secret, is_listed=written.secret_is_listed)
    if not isinstance(last, GridScene):
        _check_has_a_secret(written)
    elif (written.suspects or written.rules) and not written.worlds:
        raise IkydError(_("a grid has no deck to go on with, so the next puzzle needs a “grid” or “worlds”."))
    scene: Scene
    if written.suspects or written.worlds:
        scene = first_scene(deck_of_worlds(written.worlds) if written.worlds else last.deck, written)
    elif written.rules:
        space = own_space(last, written.rules)
        scene = RuleScene.opening(space, written.secret, is_listed=written.secret_is_listed)
    else:
        return last.with_secret(written.secret, is_listed=written.secret_is_listed)
    return replace(scene, own_spaces=last.own_spaces)
