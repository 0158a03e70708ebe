"""These are a student's mistakes in logic. Each is a whole answer, of the same form as its step's key."""

from itertools import product

from ikyd.teaching.scenes.logic.term_scene import TermScene

NONE = ("none",)


def is_on_the_rings(walked):
    return walked.step.kind in ("shade", "counterexample") and isinstance(walked.before, TermScene)


def _tables(walked):
    """Yields the table with a slip in its first cell."""
    first, *others = walked.key
    yield ({"T": "F", "F": "T"}[first[0]] + first[1:], *others)


def _formulas(walked):
    """Yields a converse, if the answer has one, and then the answer's denial."""
    (answer,) = walked.key
    if answer.count("→") == 1 and "(" not in answer:
        yield (" → ".join(part.strip() for part in reversed(answer.split("→"))),)
    yield (f"¬({answer})",)


def _diagrams(walked):
    """Yields diagrams whose last stroke has given way to some other shading."""
    start = walked.question.figure.diagram
    kept = () if walked.key == NONE else walked.key[:-1]
    for kind in start.kinds:
        if kind.place not in start.shading and f"shade {kind.name}" not in walked.key:
            yield (*kept, f"shade {kind.name}")
    yield NONE


def _cases(walked):
    """Yields each way to set the letters, or each world whose things are all in one region."""
    argument = walked.before.remaining
    if is_on_the_rings(walked):
        for signs in product("TF", repeat=len(argument.terms)):
            region = "".join(signs)
            yield tuple(f"name {region} {who}" for who in argument.names) or (f"thing {region}",)
    else:
        yield from product(*((f"{letter}=T", f"{letter}=F") for letter in argument.letters))
    yield NONE


MISTAKES = {"fill-table": _tables, "symbolize": _formulas, "shade": _diagrams, "counterexample": _cases}


def mistake_at(walked):
    """Returns a step's first mistake that is not right by luck."""
    answers = MISTAKES[walked.step.kind](walked)
    return next(one for one in answers if walked.step.judge(walked.before, one).mark != "right")
