"""This module finds the function for each alias in the grammar."""

from collections.abc import Callable
from inspect import getmembers, isfunction
from typing import Any

from ikyd.english.reading.meaning import (
    belongings,
    cases,
    clauses,
    counting,
    denials,
    descriptions,
    examples,
    lists,
    numbers,
    patterns,
    pieces,
    stacks,
    terms,
)

MODULES = (
    belongings,
    cases,
    clauses,
    counting,
    denials,
    descriptions,
    examples,
    lists,
    numbers,
    patterns,
    pieces,
    stacks,
    terms,
)
# Each is given the span that its rule matched, and then the meanings of the rule's parts.
ACTIONS: dict[str, Callable[..., Any]] = {
    name: function
    for module in MODULES
    for name, function in getmembers(module, isfunction)
    if function.__module__ == module.__name__
}
