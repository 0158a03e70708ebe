"""These are the phrases for numbers, and for how they change, that are the same in every deck."""

from fractions import Fraction

from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import Description
from ikyd.english.reading.vocabulary.table import PhraseTable
from ikyd.rules import syntax as s

_MORE = "more/greater/bigger/higher/larger/longer/later/wider | more big/large/high/higher/bigger"
_LESS = (
    "less/fewer/smaller/lower/littler/lesser/shorter/earlier/narrower | more small/low/little/smaller/lower"
)
_UP = """go~/count~/move~/climb~/jump~/step~ up/upward(s)/forward(s) | upward(s)
    increase~/ascend~/rise~/grow~/climb~ | get~/go~/become~/grow~ bigger/higher/larger/greater
    get~/go~? bigger/higher/larger and bigger/higher/larger | keep~ going up
    keep~ getting bigger/higher/larger | keep~ increasing/rising/growing | go~ back up
    go~/put/arranged/sorted? in? ascending/increasing/rising order/sequence | monotonically increasing"""
_DOWN = """go~/count~/move~/jump~/step~ down/downward(s)/backward(s) | downward(s)
    decrease~/descend~/fall~/drop~/shrink~ | get~/go~/become~ smaller/lower/less/littler
    get~/go~? smaller/lower and smaller/lower | count~ back | keep~ going down
    keep~ getting smaller/lower | keep~ decreasing/falling/dropping | go~/come~ back down
    go~/put/arranged/sorted? in? descending/decreasing/falling/reverse/backwards order/sequence
    come~ down"""
_SMALL_END = "smallest/lowest/least/littlest/small/low/little/smaller/lower"
_BIG_END = "biggest/largest/highest/greatest/most/big/large/high/bigger/higher"
_ORDER = "go~/put/arranged/sorted/ordered? in_order? from?"


def add_arithmetic(table: PhraseTable) -> None:
    _add_comparisons(table)
    _add_kinds(table)
    _add_changes(table)
    _add_sums(table)
    # These are far more often said of a thing than done by one, as in "equal gaps" and "round numbers".
    table.verbs -= {"equal", "round"}


def _add_comparisons(table: PhraseTable) -> None:
    table.add("HIGHER", "greater/bigger/higher/larger", ">")
    table.add("HIGHER", "smaller/lower", "<")
    table.add("WAY", "up", ">")
    table.add("WAY", "down", "<")
    table.add("MORE", _MORE, ">")
    table.add("MORE", _LESS, "<")
    more, less = "more/greater/bigger/higher/larger", "less/fewer/smaller/lower"
    relations = {
        ">": "> | over/above/past/beyond | exceed~/beat~ | superior to",
        "<": "< | under/below/beneath | inferior to",
        ">=": f""">= | at least | minimum/min of? | no {less} than/then | {more} than? or equal to
            equal to? or {more} than | same as? or {more} than | {more} than? or same as
            at least as big/high as""",
        "<=": f"""<= | at most | maximum/max of? | no {more}/longer than/then | go~? up to and_including?
            {less} than? or equal to | equal to? or {less} than | same as? or {less} than
            {less} than? or same as""",
        "=": "= | exactly/only/precisely | equal~ to? | same as | match~ | identical to | give~",
        "!=": "!= | different from/to/than | differ~ from | unlike | unequal to",
    }
    for sign, patterns in relations.items():
        table.add("RELATION", patterns, sign)
        table.add("SIGN", sign, sign)
    table.add(
        "OR_MORE",
        f"or/and/& {more}/above/over/up/upward(s)/longer/onward(s) | +/plus | minimum/min/upwards",
        ">=",
    )
    table.add("RELATION", "no further than", "<=")
    table.add("OR_MORE", "at least", ">=")
    table.add("OR_MORE", f"or/and/& {less}/below/under/down/shorter | maximum/max | at most", "<=")
    table.add("_BETWEEN", "lie~/fall~/in? between | in? range of?")
    table.add("_HALFWAY_BETWEEN", "halfway/midway/half_way between | exactly? in middle of")
    table.add("ENDS", ",? inclusive/included | ( inclusive ) | ,? including both/ends", True)
    table.add("ENDS", ",? exclusive | ( exclusive )", False)
    table.add("_WITHIN", "within")
    table.add("_AWAY_FROM", "away/off/apart/different from | off | apart from")
    table.add("_ROUNDS_TO", "round~ off? to")
    table.add("_TO_THE_NEAREST_TEN", "if_you_round/when_you_round/when_rounded? to nearest ten/10")
    table.add("EXTREME", "biggest/largest/highest/greatest/max/maximum | most big/large/high", m.BIGGEST)
    table.add("EXTREME", "smallest/lowest/littlest/least/min/minimum | most small/low/little", m.SMALLEST)
    table.add("_NUMBER", "number(s)/one(s)/digit(s)/value(s)/term(s)")
    table.add("_DIGIT", "digit/number")


def _add_kinds(table: PhraseTable) -> None:
    kinds = {
        "odd": "odd(s) | uneven",
        "even": "even(s)",
        "prime": """prime(s) | only divisible by 1/one and itself/themselves
            divisible only by 1/one and itself | only 1/one and itself go/goes/divide(s) into? it
            only divide(s) it? by 1/one and itself""",
        "square": "perfect? square(s) | squared | number/something times/multiplied_by itself",
    }
    for kind, patterns in kinds.items():
        table.add("KIND", patterns, s.IsKind(m.EACH, kind))
    table.add(
        "KIND",
        "composite(s)",
        s.And((s.Compare(m.EACH, ">", s.Constant(1)), s.Not(s.IsKind(m.EACH, "prime")))),
    )
    table.add("KIND", "whole/integer number? square root", s.IsKind(m.EACH, "square"))
    table.add("KIND", "it_is? square root is whole/integer number?", s.IsKind(m.EACH, "square"))
    only_two = "it_is? only factors are 1/one and itself | it_is? only factors are itself and 1/one"
    table.add("KIND", only_two, s.IsKind(m.EACH, "prime"))
    halves = "split~/share~/cut~/divide~ it? in/into half/halves | halve~/half it exactly/evenly? | be halved"
    table.add("KIND", f"{halves} | if you half/halve it you get whole number", s.IsKind(m.EACH, "even"))
    table.add("KIND", "be? divided only? by 1/one and itself", s.IsKind(m.EACH, "prime"))
    table.add("KIND", "positive", s.Compare(m.EACH, ">", s.Constant(0)))
    table.add("KIND", "negative", s.Compare(m.EACH, "<", s.Constant(0)))
    table.add("KIND", "in? teen(s)", _from_to(13, 19))
    table.add("KIND", "in? teen(s)", _from_to(11, 19), 0.3)
    decades = "twenties thirties forties fifties sixties seventies eighties nineties"
    for tens, decade in enumerate(decades.split(), 2):
        table.add("KIND", f"in? {decade}/{decade[:-3]}ys/{tens}0s", _from_to(10 * tens, 10 * tens + 9))
    table.add(
        "_MULTIPLE_OF",
        """common? multiple(s) of | evenly/exactly? divisible/dividable by
        divide~ it/them? evenly/exactly/equally? by | be? divided evenly/exactly/equally? by
        in? times? table of | split~/share~ it/them? evenly/equally? by/into""",
    )
    table.add("_TIMES_TABLE", "times/x/* table(s) | timestable(s) | table(s) | multiplication table(s)")
    table.add(
        "_GOES_INTO",
        """both/all? can? go/goes into it/them/all_of_them/them_all/each_one? | divide(s) into? it/them?
        is factor of_it?""",
    )
    table.add("_DOES_NOT_GO_INTO", "does/can/will not go_into/divide it/them? | is not factor")
    table.add(
        "_EVENLY", "evenly/exactly/equally/perfectly | with/and no remainder(s) | without any? remainder(s)"
    )
    table.add("_EVENLY", "with nothing/none/no left over/overs | with no leftover(s)")
    table.add("_FACTOR_OF", "factor(s)/divisor(s) of | go~/divide~ exactly/evenly? into | divides")
    table.add("_POWER_OF", "power(s) of")
    table.add("_REMAINDER", "leave~/give~? remainder of/is?")
    table.add(
        "_LEAVES",
        ",? it? leave(s)/give(s) remainder_of/remainder? | ,? remainder is/of | ,? you get remainder of?",
    )
    table.add("_TO_THE_N", "^ n/x/k | to power of? n/x/k/something")
    table.add("_START_AT", "you? start~/begin~ at/from/on")
    table.add("_AND_THEN", ",? and/then/and_then/, you?")
    table.add("_REMAINDER_OF", "remainder of/when")
    table.add(
        "_DIVIDED_BY",
        """when/if? it_is? divided by | when/if you divide it? by | mod/modulo | when? dividing by
        if/when? you? divide it? by""",
    )


def _from_to(low: int, high: int) -> s.Formula:
    return s.And((s.Compare(m.EACH, ">=", s.Constant(low)), s.Compare(m.EACH, "<=", s.Constant(high))))


def _add_changes(table: PhraseTable) -> None:
    table.add("RISE", f"{_UP} | {_ORDER} {_SMALL_END} to {_BIG_END}", ">")
    table.add("RISE", f"{_DOWN} | {_ORDER} {_BIG_END} to {_SMALL_END}", "<")
    table.add("ADD", "+ | up | plus | add~ on? | keep~ adding on?", ">")
    table.add("ADD", "- | down | minus | subtract~ | take~ away/off | keep~ subtracting/taking_away", "<")
    table.add(
        "MULTIPLY", "x/*/times by? | multiply~/times it? by | multiplied by | keep~ multiplying by", "*"
    )
    table.add("MULTIPLY", "divide~/divided by", "/")
    table.add("DOUBLING", "keep~? double/doubles/doubling it?", 2)
    table.add("DOUBLING", "keep~? triple/triples/tripling it?", 3)
    table.add("DOUBLING", "keep~? halve~/half it?", Fraction(1, 2))
    table.verbs |= {"doubles", "triples"}
    table.add("_SAME_AMOUNT", "same/equal/constant/fixed amount(s)/number/step(s)/jump(s)/gap(s)/difference")
    table.add("_DIFFER_BY", "differ~/change~/jump~/move~ by | go~ up or down by | ± | plus or minus")
    table.add("_COUNT_IN", "skip~? count~ up? in/by")
    table.add(
        "_ALTERNATE",
        "alternate~/switch~/swap~ between? | take~ turns between/with? | go~ back and forth between",
    )
    table.add("_TAKE_TURNS", "have_to/must? alternate~/take~_turns/take~_it_in_turns/swap~")
    again = "it? wrap~/loop~/reset~/go~/start~ back/around/round/over/again? round/around/again?"
    table.add("_AND_GOES_BACK_TO", f",? and/then/and_then? {again} to/at/from")
    table.add(
        "_AND_STARTS_OVER", ",? and/then/and_then? it? start~ over/again | ,? and? wrap~/loop~ around/round"
    )
    table.add("_PLUS_OR_MINUS", "± | plus or minus")
    table.add("_BUT_NOT_BY", ",? but not by/in")
    table.add("_APART", "apart | away from each other | between each number/one?")
    table.add("_BY_ANY_AMOUNT", "by anything | by/in any amount/number/step(s)/size | by however much")
    table.add("VAGUE", "big/high/large/bigger/higher", ">")
    table.add("VAGUE", "small/low/little/wee/smaller/lower", "<")
    table.add("_AND_SO_ON_FOR_EVER", ",? and? so on | ,? etc | ,? and? it? keep~ going | ,? . . .")
    table.add("_AND_WRAPS_FROM", ",? and/then? it? wrap~/loop~/go~ around/round? from")
    table.add("_BACK_TO", "back/around/round? to")
    table.add("_TIMES_OVER", "time(s)")
    table.add("HOW_OFTEN", "once", Description(m.equals(1)))
    table.add("HOW_OFTEN", "twice", Description(m.equals(2)))
    table.add("_TAKE", "subtract~ | take~ away?")
    table.add("_TWO", "2/two")
    running = (
        "in row | next to each other | back to back | together | one after other/another | consecutively"
    )
    table.add("_RUNNING", running)
    table.add("_TWICE_RUNNING", "twice/2_times/two_times in_row/running")


def _add_sums(table: PhraseTable) -> None:
    table.add("PLUS", "+/plus/add | added to", "+")
    table.add("PLUS", "-/minus/subtract | take away", "-")
    table.add("TIMES", "*/x/times | times/multiplied by", "*")
    table.add("TIMES", "%/mod/modulo", "mod")
    table.add("TIMES", "divided by", "/")
    table.add_signs("TIMES", "/", "/")
    table.add("_MINUS", "-/minus/negative")
    table.add("_SQUARED", "squared | ^ 2 | ²")
    table.add("MULTIPLIER", "double/twice of? | twice as big/large/much/high as", 2)
    table.add("MULTIPLIER", "triple/treble of?", 3)
    table.add("MULTIPLIER", "half of?", Fraction(1, 2))
    table.add("TOTAL", "sum/total", "+")
    table.add("TOTAL", "product", "*")
    table.add("TOTAL", "mean/average", "mean")
    table.add("TOTALED", "added up/together? | together/combined/altogether | all added up/together?", "+")
    table.add("TOTALED", "multiplied/timesed together? | times together", "*")
    table.add(
        "TOTALING", "add~/sum~ up/together? to be/make/equal? | total~/totals to? | make~/come~_to", m.TOTAL
    )
    table.add("TOTALING", "multiply~ together? to make/give?", m.PRODUCT)
    table.add("WORK_OUT", "add~/sum~/plus up/together?", "+")
    table.add("WORK_OUT", "multiply~/times together?", "*")
    table.add("_GET", "get/make/find")
    table.add("_IS_NOT", "!=")
    table.add("_WORKED", "all? up/together/altogether | all")
    table.add(
        "_GIVES",
        """and/to? you/u/you_will/you_should? get(s) | and? it/they/that? make(s)/give(s)/equal(s) you?
        to make/give | = | and? answer/total/result/sum/it is/will_be/has_to_be/must_be
        it/they add(s)_up_to/come(s)_to""",
    )
    table.add("_GAP_BETWEEN", "gap/difference/distance/jump/step between/of/from")
    table.add("_NUMBER_OF", "number(s)/amount/# of")
    table.add("_IN_TOTAL", "altogether | all together | in total/all | overall | combined")
