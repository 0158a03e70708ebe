"""What a lesson file may hold."""

from typing import Annotated, Literal

from msgspec import Meta

from ikyd.files.deck_forms import PackedDeck
from ikyd.files.schema import Form
from ikyd.teaching.steps.choose import ChooseTest
from ikyd.teaching.steps.count import Count
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.place import Place
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.state_rule import StateRule, Way
from ikyd.teaching.steps.tell import NewSecret, Tell
from ikyd.teaching.steps.weigh import Weigh

FORMAT = 1

Text = Annotated[str, Meta(min_length=1)]
Age = Annotated[int, Meta(ge=1, le=120)]
# A card of the deck "numbers" may well be written without quotes.
CardName = str | int


class TitledRule(Form):
    rule: str
    title: str = ""


Rules = Annotated[list[str | TitledRule], Meta(min_length=1)]


class StepForm(Form, tag_field="kind", kw_only=True):
    talk: str = ""
    say: str = ""
    watch: str = ""


class TellForm(StepForm, tag=Tell.kind):
    text: Text
    picture: str = ""
    cards: Annotated[list[CardName], Meta(max_length=6)] = []
    clues: list[CardName] = []


class NewSecretForm(StepForm, tag=NewSecret.kind):
    secret: str
    text: str = ""
    rules: Rules | Literal["conjunctions"] | None = None
    secret_is_listed: bool = True


class TaskForm(StepForm, kw_only=True):
    prompt: str = ""


class CrossOutForm(TaskForm, tag=CrossOut.kind):
    card: CardName | None = None
    run: Annotated[list[CardName], Meta(min_length=2, max_length=7)] | None = None


class PredictForm(TaskForm, tag=Predict.kind):
    card: CardName


class ChooseTestForm(TaskForm, tag=ChooseTest.kind):
    cards: Annotated[list[CardName], Meta(min_length=2, max_length=4)]


class InvestigateForm(TaskForm, tag=Investigate.kind):
    pass


class PlaceForm(TaskForm, tag=Place.kind):
    card: CardName
    rings: list[str | TitledRule] = []
    secret_ring: bool | None = None
    placed: Annotated[list[CardName], Meta(max_length=30)] = []


class StateRuleForm(TaskForm, tag=StateRule.kind):
    ways: Annotated[list[Way], Meta(min_length=1)] | None = None


class ExplainForm(TaskForm, tag=Explain.kind):
    cards: Annotated[list[CardName], Meta(max_length=3)] = []
    starter: str = ""
    sample: Annotated[str, Meta(max_length=300)] = ""


class CountForm(TaskForm, tag=Count.kind):
    rows: str | TitledRule
    columns: str | TitledRule
    rule: str | TitledRule


class WeighForm(TaskForm, tag=Weigh.kind):
    rules: Annotated[list[str], Meta(min_length=2, max_length=4)]
    sampling: Literal["strong", "weak"] = "strong"


class GuideForm(Form):
    goal: str = ""
    question: str = ""
    words: dict[str, str] = {}
    warm_up: str = ""
    support: str = ""
    extension: str = ""
    unplugged: str = ""
    exit_task: str = ""
    standards: tuple[str, ...] = ()


AnyStepForm = (
    TellForm
    | NewSecretForm
    | CrossOutForm
    | PredictForm
    | ChooseTestForm
    | InvestigateForm
    | PlaceForm
    | StateRuleForm
    | ExplainForm
    | CountForm
    | WeighForm
)


class LessonForm(Form, kw_only=True):
    title: Text
    deck: Text | PackedDeck
    secret: str
    steps: Annotated[list[AnyStepForm], Meta(min_length=1, max_length=200)]
    rules: Rules | Literal["conjunctions"] | None = None
    secret_is_listed: bool = True
    idea: str = ""
    takeaway: str = ""
    ages: tuple[Age, Age] | None = None
    minutes: Annotated[int, Meta(ge=1)] | None = None
    picture: str = ""
    order: int | None = None
    lab_only: bool = False
    guide: GuideForm | None = None
