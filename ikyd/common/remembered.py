"""A remembered property is worked out once, and one seat never waits while another works one out."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class remembered(Generic[Value]):
    """It is `functools.cached_property` without the lock, which in Python 3.11 all instances share."""

    def __init__(self, method: Callable[[Any], Value]) -> None:
        self._method = method
        self.__doc__ = method.__doc__

    def __get__(self, instance: Any, _owner: type | None = None) -> Value:
        if instance is None:  # This happens when help() looks at the class.
            return self  # type: ignore[return-value]
        value: Value = vars(instance).setdefault(self._method.__name__, self._method(instance))
        return value
