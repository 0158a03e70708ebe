"""A property that is worked out once, for work that one seat must not make another wait for."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class remembered(Generic[Value]):
    """It is `functools.cached_property` without the lock, which in Python 3.11 all instances share."""

    def __init__(self, method: Callable[[Any], Value]) -> None:
        self._method, self.__doc__ = method, method.__doc__

    def __get__(self, instance: Any, _owner: type | None = None) -> Value:
        if instance is None:  # As when help() looks at the class.
            return self  # type: ignore[return-value]
        value: Value = vars(instance).setdefault(self._method.__name__, self._method(instance))
        return value
