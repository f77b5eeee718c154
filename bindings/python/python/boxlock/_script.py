"""Sends operations as the lines of a script, and reads their answers into typed results."""

import dataclasses
import json
import re
from collections.abc import Callable, Hashable, Mapping
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from . import _native
from ._error import BoxlockError
from ._vectors import Rot2, Rot3, Vec2, Vec3

T = TypeVar("T")

_VECTORS: dict[tuple[str, ...], Callable[..., object]] = {
    kind._fields: kind for kind in (Vec2, Vec3, Rot2, Rot3)
}
# Where a fault lies in a line that the caller never saw.
_COLUMN = re.compile(r" \(column \d+\)")


def _vector_or_object(members: dict[str, Any]) -> object:
    kind = _VECTORS.get(tuple(members))
    return kind(*members.values()) if kind else members


decode = json.JSONDecoder(object_hook=_vector_or_object).decode


def send(handle: _native.Handle, line: Mapping[str, object]) -> dict[str, Any]:
    """Gives a line's answer, or raises its error."""
    answer: dict[str, Any] = decode(handle.answer(_native.encode(line)))
    if error := answer.get("error"):
        raise BoxlockError(error["code"], _COLUMN.sub("", error["message"]))
    return answer


def read(kind: type[T], value: object) -> T:
    """Makes a result of part of an answer, by the annotations of its class."""
    return read_all(kind, [value])[0]


def read_all(kind: type[T], values: list[object]) -> list[T]:
    return list(map(_reader(cast(Hashable, kind)), values))


@cache
def _reader(hint: Any) -> Callable[[Any], Any]:
    origin = get_origin(hint) or hint
    if origin is list:
        item = _reader(get_args(hint)[0])
        return lambda values: [item(value) for value in values]
    if origin in (Union, UnionType):
        some = _reader(get_args(hint)[0])
        return lambda value: None if value is None else some(value)
    if isinstance(origin, type) and dataclasses.is_dataclass(origin):
        fields = {name: _reader(it) for name, it in get_type_hints(origin).items()}
        return lambda members: origin(
            **{name: field(members[name]) for name, field in fields.items() if name in members}
        )
    return lambda value: value
