"""`cached_property` without a lock, as it is from Python 3.12 on.

Python 3.11 holds one lock, for all the instances of a class, while it works out a value. A thread
that waits there for the lock on edits would deadlock with one that takes that lock first.
"""

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property  # noqa: TID251
else:

    class cached_property(functools.cached_property):  # noqa: TID251
        """Several threads may work out the value at once. All get the first that was stored."""

        def __get__(self, instance: object, owner: type | None = None) -> object:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))


__all__ = ["cached_property"]
