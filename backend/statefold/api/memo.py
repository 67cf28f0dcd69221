"""Remembering the replies that are slow to make, and that a whole class asks for at once."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """Whoever asks for something while it is being made waits for that, and failures are not remembered."""

    def __init__(self, size: int):
        self._size, self._lock = size, threading.Lock()
        self._made: OrderedDict[Hashable, Future[Any]] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        own: Future[T] = Future()
        with self._lock:
            shared: Future[T] = self._made.setdefault(key, own)
            self._made.move_to_end(key)
            if len(self._made) > self._size:
                self._made.popitem(last=False)
        if shared is own:
            try:
                own.set_result(make())
            except BaseException as error:
                self.forget(key)
                own.set_exception(error)
        return shared.result()

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._made.pop(key, None)
