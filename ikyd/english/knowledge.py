"""This module words what someone knows. It uses no "he" or "she", since a name does not tell which."""

from collections.abc import Sequence

from ikyd.rules import syntax as s

# "Doesn't know that it is May" would say that it is May, so that one has other words.
_KNOWS = {
    ("which", True): "knows {claim}",
    ("which", False): "doesn’t know {claim}",
    ("that", True): "knows that {claim}",
    ("that", False): "can’t be sure that {claim}",
    ("whether", True): "knows whether {claim}",
    ("whether", False): "doesn’t know whether {claim}",
}
_WOULD_KNOW = {
    ("which", True): "would have known",
    ("which", False): "could not have known",
    ("that", True): "would have known that {claim}",
    ("that", False): "could not have been sure that {claim}",
    ("whether", True): "would have known whether {claim}",
    ("whether", False): "could not have known whether {claim}",
}


def knows(test: s.Knows, holds: bool, claim: str) -> str:
    """Returns what a clue says of the person, such as "doesn’t know which it is"."""
    return _KNOWS[test.how, holds].format(claim=claim)


def would_know(test: s.Knows, holds: bool, claim: str) -> str:
    """Returns what a reason says of the person, such as "could not have known"."""
    return _WOULD_KNOW[test.how, holds].format(claim=claim)


def joined(parts: Sequence[tuple[s.Formula, bool]], clauses: Sequence[str], joint: str) -> str:
    """Joins the clauses of some parts, each of which holds or fails. Commas show where each claim ends.

    Two about one person share the name: "Ann doesn’t know which it is, but knows that the month is May".
    """
    match parts:
        case [(s.Knows() as first, first_holds), (s.Knows() as second, second_holds)] if (
            first.who == second.who and not (first.part and s.is_of_knowledge(first.part))
        ):
            if joint == "and" and first_holds != second_holds:
                joint = "but"
            return f"{clauses[0]}, {joint}{clauses[1].removeprefix(second.who)}"
    return f", {joint} ".join(clauses)
