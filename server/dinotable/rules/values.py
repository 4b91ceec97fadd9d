"""States and events are immutable values. A change makes a copy, with `replace`."""

from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    # The two functions do the same, but mypy checks the fields' names and types only for this one.
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["Value", "replace", "without"]

T = TypeVar("T")


class Value(Struct, frozen=True, gc=False):
    """A value holds only numbers, strings, tuples and other values.

    So it can be hashed, and it cannot be part of a reference cycle, which is why the garbage
    collector may ignore it. Subclasses repeat `frozen=True`, because mypy requires that.
    """


def without(items: tuple[T, ...], unwanted: T) -> tuple[T, ...]:
    return tuple(item for item in items if item != unwanted) if unwanted in items else items
