"""These are the kinds of step. To import a kind here is to register it."""

from typing import TYPE_CHECKING, Union

from ikyd.teaching.steps.choose import ChooseTest
from ikyd.teaching.steps.choose_question import ChooseQuestion
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.count import Count
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.follows import Follows
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.logic.counterexample import Counterexample
from ikyd.teaching.steps.logic.fill_table import FillTable
from ikyd.teaching.steps.logic.same_meaning import SameMeaning
from ikyd.teaching.steps.logic.shade import Shade
from ikyd.teaching.steps.logic.symbolize import Symbolize
from ikyd.teaching.steps.logic.valid import Valid
from ikyd.teaching.steps.multiple_choice import MultipleChoice
from ikyd.teaching.steps.place import PlaceInRings
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.selection import Selection
from ikyd.teaching.steps.solve import Solve
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret, Tell
from ikyd.teaching.steps.weigh import Weigh

if TYPE_CHECKING:
    AnyStep = Step
else:
    # msgspec reads a lesson's steps as this union, and tells them apart by their tags.
    _classes = [value for value in globals().values() if isinstance(value, type)]
    AnyStep = Union[*(kind for kind in _classes if issubclass(kind, Step) and kind is not Step)]
