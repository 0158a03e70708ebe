"""The kinds of step. Each is a module here, and is registered by its place in `AnyStep`."""

from ikyd.teaching.steps import (
    choose,
    count,
    cross_out,
    explain,
    investigate,
    place,
    predict,
    state_rule,
    tell,
    weigh,
)  # fmt: skip

AnyStep = (
    tell.Tell
    | tell.NewSecret
    | cross_out.CrossOut
    | predict.Predict
    | choose.ChooseTest
    | investigate.Investigate
    | place.PlaceInRings
    | state_rule.StateRule
    | explain.Explain
    | count.Count
    | weigh.Weigh
)
