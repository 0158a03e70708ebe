"""This module counts a network by giving each variable its values in turn.

A *state* holds only what the earlier variables mean for the later ones: the choices that each still has, and
what is left of each table. So many partial worlds come to the same state, and it is enough to know how many.
A state is one int, in which each of those has a field.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from math import ceil, factorial, prod

from ikyd.common.bitsets import members
from ikyd.inference.deduction.grids.allowance import too_much_work
from ikyd.inference.deduction.grids.counting.cell_tables import CellTable
from ikyd.inference.deduction.grids.counting.lanes import Lanes, beside_lanes, lanes_of
from ikyd.inference.deduction.grids.counting.network import Network
from ikyd.inference.deduction.grids.counting.planning import CountingPlan

# The states after one variable may take this much memory. Each takes about so much, without its lanes.
_MOST_BYTES = 40_000_000
_BYTES_OF_A_STATE = 130
_STATES_AT_A_TIME = 500
# Adding and masking this many bits of lanes takes as long as all the rest of a move.
_BITS_OF_A_MOVE = 5000

# A change to a state is the bits that it keeps, and then the bits that it sets.
_Change = tuple[int, int]
# A move is a change, and then the mask of the lanes that allow it, unless all do.
_Move = tuple[int, int, int | None]


class _TooManyStates(Exception):
    pass


def swept_count(plan: CountingPlan) -> int:
    """Returns a plan's count. If the lanes take too much memory together, it sweeps a few at a time."""
    network = beside_lanes(plan.network, plan.in_lanes)
    waiting = lanes_of(plan.network, plan.in_lanes)
    at_a_time = len(waiting)
    count = 0
    while waiting:
        try:
            count += _Sweep(network, plan.order, Lanes(plan.network, waiting[:at_a_time], plan.order)).count()
        except _TooManyStates:
            if at_a_time < 20:
                raise too_much_work() from None
            at_a_time = ceil(at_a_time / 5)
        else:
            del waiting[:at_a_time]
    return count


class _Remainders:
    """This has whatever may be left of one table so far. A state's field holds a place in `cells`."""

    def __init__(self, table: CellTable, offset: int) -> None:
        self.axes = dict(table.axes)
        # None stands for a table that has no more to say.
        self.cells: list[int | None] = [table.cells]
        self.offset = offset
        # Once only one variable is left, its own field says it all.
        sizes = sorted(len(axis.slices) for axis in table.axes.values())
        self.width = prod(sizes[2:]).bit_length() if len(sizes) > 2 else 0
        self.field = (1 << self.width) - 1 << offset


class _Sweep:
    def __init__(self, network: Network, order: Sequence[int], lanes: Lanes) -> None:
        self._lanes = lanes
        self._network = network
        self._order = order
        # The variables that have no value yet.
        self._later = {*order}
        end = 0
        self._remainders = []
        for table in network.tables:
            self._remainders.append(_Remainders(table, end))
            end += self._remainders[-1].width
        # A scale's field has the values that none of its variables has.
        self._scales = {end + at * network.size: scale for at, scale in enumerate(network.scales)}
        end += len(network.scales) * network.size
        # A variable's field has its choices, and then a spare bit. The first to go are last, so ints shrink.
        self._offsets = {}
        self._fields = {}
        for variable in reversed(order):
            size = len(network.values[variable])
            self._offsets[variable] = end
            self._fields[variable] = (1 << size) - 1 << end
            end += size + 1
        self._everything = (1 << end) - 1

    def count(self) -> int:
        network = self._network
        first = sum(self._fields.values())
        for offset, scale in self._scales.items():
            taken = {network.values[one][0] for one in scale if one not in self._fields}
            first |= sum(1 << offset + value for value in range(network.size) if value not in taken)
        states = self._with_scales_filled({first: self._lanes.start})
        for variable in self._order:
            states = self._with_scales_filled(self._step(states, variable))
        return network.fillings * self._lanes.total(sum(states.values()))

    def _with_scales_filled(self, states: dict[int, int]) -> dict[int, int]:
        """Counts the ways to place the unused values of each scale whose variables all have values."""
        for offset, scale in [*self._scales.items()]:
            if scale.isdisjoint(self._later):
                del self._scales[offset]
                self._network.allowance.spend(len(states) // 2)
                field = (1 << self._network.size) - 1 << offset
                filled: dict[int, int] = {}
                for state, ways in states.items():
                    rest = state & ~field
                    filled[rest] = filled.get(rest, 0) + ways * factorial((state & field).bit_count())
                states = filled
        return states

    def _step(self, states: dict[int, int], variable: int) -> dict[int, int]:
        """Returns the states that follow from giving a variable each of its values, with the ways to each."""
        reads, moves_of = self._moves(variable)
        # Adding the fields to a state carries into the spare bit of each one that still has a choice.
        fields = sum(self._fields[one] for one in self._later)
        spares = sum(1 << self._fields[one].bit_length() for one in self._later)
        known: dict[int, list[_Move]] = {}
        following: dict[int, int] = {}
        waiting = iter(states.items())
        while some := [*islice(waiting, _STATES_AT_A_TIME)]:
            tried = 0
            for state, ways in some:
                moves = known.get(state & reads)
                if moves is None:
                    moves = known[state & reads] = moves_of(state & reads)
                tried += len(moves)
                for kept, put, lanes in moves:
                    after = state & kept | put
                    if after + fields & spares == spares:
                        more = ways if lanes is None else ways & lanes
                        if after in following:
                            following[after] += more
                        elif more:
                            following[after] = more
            bits = self._lanes.bits
            self._network.allowance.spend((len(some) + tried + tried * bits // _BITS_OF_A_MOVE) // 3)
            if (len(following) + len(known)) * (_BYTES_OF_A_STATE + bits // 7) > _MOST_BYTES:
                raise _TooManyStates
        return following

    def _moves(self, variable: int) -> tuple[int, Callable[[int], list[_Move]]]:
        """Takes up a variable. Returns the bits that decide a state's moves, and what gives those moves."""
        lanes, values = self._lanes, self._network.values[variable]
        self._later.remove(variable)
        tables = [(one, self._advance(one, variable)) for one in self._remainders if variable in one.axes]
        # A table that is tied to the lanes is looked at only at its last variable. Until then, the earlier
        # ones keep their choices in their fields.
        ties = [(table, others) for table, others in lanes.ties if others[-1] == variable]
        held = {one for _table, others in lanes.ties if others[-1] in self._later for one in others}
        read = {variable}.union(*(others for _table, others in ties))
        cleared = sum(self._fields[one] for one in read - held | {variable})
        keeps = [self._kept_by(variable, value) ^ cleared for value in values]
        masks = [lanes.free_for(variable, value) for value in values]

        def moves_of(seen: int) -> list[_Move]:
            self._network.allowance.spend(5 + 2 * len(tables) + 10 * len(ties))
            by_table = [changes[(seen & one.field) >> one.offset] for one, changes in tables]
            chosen = {one: (seen & self._fields[one]).bit_length() - 1 - self._offsets[one] for one in read}
            moves = []
            for choice in members((seen & self._fields[variable]) >> self._offsets[variable]):
                kept, put, mask = keeps[choice], 0, masks[choice]
                if variable in held:
                    put = 1 << self._offsets[variable] + choice
                for changes in by_table:
                    kept &= changes[choice][0]
                    put |= changes[choice][1]
                for table, _others in ties:
                    mask &= lanes.allowing(table, chosen | {variable: choice})
                if kept and mask:
                    moves.append((kept, put, None if mask == lanes.everywhere else mask))
            return moves

        return sum(self._fields[one] for one in read) | sum(one.field for one, _changes in tables), moves_of

    def _kept_by(self, variable: int, value: int) -> int:
        """Returns the bits that stay once a variable has taken a value from its groups and its scale."""
        network = self._network
        taken = 0
        for group in network.groups:
            if variable in group:
                for other in group & self._later:
                    if value in network.values[other]:
                        taken |= 1 << self._offsets[other] + network.values[other].index(value)
        for offset, scale in self._scales.items():
            if variable in scale:
                taken |= 1 << offset + value
        return self._everything ^ taken

    def _advance(self, remainders: _Remainders, variable: int) -> list[list[_Change]]:
        """Takes a variable out of a table. Returns the change for each remainder, and then each choice."""
        axis = remainders.axes.pop(variable)
        self._network.allowance.spend(len(remainders.cells) * len(axis.slices) * (1 + len(remainders.axes)))
        untouched = self._everything ^ remainders.field
        places: dict[int | None, int] = {None: 0}
        known: dict[int | None, _Change] = {None: (untouched, 0), 0: (0, 0)}

        def change_to(cells: int | None) -> _Change:
            if cells is not None and cells not in known:
                kept, combinations = untouched, 1
                for other, other_axis in remainders.axes.items():
                    choices = other_axis.choices(cells)
                    kept ^= self._fields[other] ^ choices << self._offsets[other]
                    combinations *= choices.bit_count()
                # The table has no more to say if it allows every combination of the choices that it leaves.
                place = 0 if combinations == cells.bit_count() else places.setdefault(cells, len(places))
                known[cells] = kept, place << remainders.offset
            return known[cells]

        changes = [
            [change_to(cells and axis.given(cells, choice)) for choice in range(len(axis.slices))]
            for cells in remainders.cells
        ]
        remainders.cells = [*places]
        return changes
