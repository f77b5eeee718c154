"""Checks of the arguments that reach the native module as they are, and not in a script's line."""

import math
import operator
import reprlib
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._error import BoxlockError
from .keys import Geometry, Shape

T = TypeVar("T")

# Far more than any scene needs. It keeps a broadcast gone wrong from taking all the memory.
MAX_FLOATS = 100_000_000
MAX_ENTITIES = 5_000_000
MAX_THREADS = 1024


def wrong(name: str, value: object, wanted: str) -> BoxlockError:
    return BoxlockError("syntax", f"{name}: is {reprlib.repr(value)}, must be {wanted}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong(name, value, f"a {kind.__name__}")
    return value


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool) or not least <= number <= most:
        raise wrong(name, value, f"a whole number from {least} to {most}")
    return number


def threads(name: str, value: object) -> int:
    return whole(name, value, 1, MAX_THREADS)


def geometry(shape: Shape) -> Geometry:
    if not isinstance(shape, Mapping) or "geometry" not in shape:
        raise wrong("shape", shape, "a shape, such as `ball(1)`")
    return shape["geometry"]


def ids(entities: object) -> NDArray[np.uint64]:
    """Gives a new array. A list never passes through floats, which would lose an id's bits."""
    if isinstance(entities, np.ndarray):
        if entities.ndim != 1:
            raise BoxlockError("syntax", f"entities: has shape {entities.shape}, must be flat")
        is_plain = entities.dtype.kind in "iu" and 0 < entities.size <= MAX_ENTITIES
        if is_plain and entities.min() >= 0:
            return np.array(entities, np.uint64)
    if not isinstance(entities, Iterable) or isinstance(entities, str | bytes):
        raise wrong("entities", entities, "an array or a list of ids")
    given = list(islice(entities, MAX_ENTITIES + 1))
    if len(given) > MAX_ENTITIES:
        raise BoxlockError("limit", f"entities: too many items: the limit is {MAX_ENTITIES}")
    return np.array([whole(f"entities[{i}]", it) for i, it in enumerate(given)], np.uint64)


def numbers(name: str, value: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise wrong(name, value, "an array whose rows have one length") from None
    if array.dtype.kind not in "fiu":
        raise wrong(name, value, "an array of real numbers")
    size(name, array.shape)
    return array


def point(name: str, value: ArrayLike) -> list[float]:
    array = numbers(name, value)
    if array.shape != (3,):
        raise wrong(name, value, "three numbers")
    return [float(component) for component in array]


def floats(
    name: str, value: ArrayLike, rows: tuple[int, ...], row: tuple[int, ...]
) -> NDArray[np.float32]:
    """Gives a flat array. The rows are broadcast, but never the components of one."""
    array, shape = numbers(name, value), rows + row
    size(name, shape)
    if array.shape != shape:
        sizes = zip(reversed(array.shape), reversed(shape), strict=False)
        stretches = array.ndim <= len(shape) and all(has in (1, needs) for has, needs in sizes)
        if not stretches or (row and array.shape[-1:] != row):
            raise BoxlockError("syntax", f"{name}: has shape {array.shape}, must have {shape}")
        array = np.broadcast_to(array, shape)
    # What overflows becomes infinite, and the world refuses that by name.
    with np.errstate(over="ignore"):
        return np.require(array, np.float32, ["C", "A"]).reshape(-1)


def size(name: str, shape: tuple[int, ...]) -> None:
    if math.prod(shape) > MAX_FLOATS:
        raise BoxlockError("limit", f"{name}: needs shape {shape}, over {MAX_FLOATS} numbers")
