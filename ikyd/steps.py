"""These are the kinds of step for `ikyd.Lesson`. Each takes what a lesson file says of it.

Wherever a step wants a rule, a function of a card will do. Every step also takes:
talk: a question for a partner.
say, do, watch: notes for the teacher's guide.
panel: how much of the list of rules is shown: "list", "count" or "off".
"""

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
from ikyd.teaching.steps.place import PlaceInRings as Place
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.selection import Selection
from ikyd.teaching.steps.solve import Solve
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.tell import NewSecret, Tell
from ikyd.teaching.steps.weigh import Weigh

__all__ = [
    "ChooseQuestion",
    "ChooseTest",
    "Conjecture",
    "Count",
    "Counterexample",
    "CrossOut",
    "Explain",
    "FillTable",
    "Follows",
    "Investigate",
    "MultipleChoice",
    "NewSecret",
    "Place",
    "Predict",
    "RuleOut",
    "SameMeaning",
    "Selection",
    "Shade",
    "Solve",
    "StateRule",
    "Symbolize",
    "Tell",
    "Valid",
    "Weigh",
]
