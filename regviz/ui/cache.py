"""A cache of scenes and frames that is bounded in bytes."""

import gc
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from regviz.data.dataset import Dataset

T = TypeVar("T")


class ByteCache:
    """Forgets what was used longest ago once its values hold more than ``limit`` bytes."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.size = 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return self._entries[key][0]
        value = make()
        weight = weigh(value)
        with self._lock:
            if key not in self._entries and weight <= self.limit:
                self._entries[key] = value, weight
                self.size += weight
            while self.size > self.limit:
                self.size -= self._entries.popitem(last=False)[1][1]
        return value


def weigh(root: object) -> int:
    """The bytes that ``root`` keeps alive, without code or the data that outlives it anyway."""
    total, seen, waiting = 0, set(), [root]
    while waiting:
        item = waiting.pop()
        if id(item) in seen or isinstance(item, type | ModuleType):
            continue
        seen.add(id(item))
        if isinstance(item, pd.DataFrame):
            total += 8 * item.size
        elif isinstance(item, FunctionType):
            waiting += item.__closure__ or ()
        elif not isinstance(item, Dataset) or item.generated:
            total += sys.getsizeof(item)
            waiting += [item.base] if isinstance(item, np.ndarray) else gc.get_referents(item)
    return total
