"""The kinds of step for `ikyd.Lesson`. Each takes what a lesson file says of it.

Wherever a step wants a rule, a function of a card will do. Every step also takes:
talk: a question for a partner.
say, do, watch: notes for the teacher's guide.
panel: how much of the list of rules is shown: "list", "count" or "off".
"""

from ikyd.teaching.steps.choose import ChooseTest
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.count import Count
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.place import PlaceInRings as Place
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.tell import NewSecret, Tell
from ikyd.teaching.steps.weigh import Weigh

__all__ = [
    "ChooseTest",
    "Conjecture",
    "Count",
    "CrossOut",
    "Explain",
    "Investigate",
    "NewSecret",
    "Place",
    "Predict",
    "StateRule",
    "Tell",
    "Weigh",
]
