"""A ctypes host. It declares only the records that it uses, and has the library check them.

`host.py LIBRARY` plays scene2.jsonl and scene3.jsonl with a wrong guess that it rolls back, and
prints each one's digest and the number of events after the rollback. `host.py --table` prints its
records, constants and functions for `boxlock abi --check`.
"""

import ctypes
import json
import sys
from ctypes import (
    POINTER,
    Structure,
    byref,
    c_char_p,
    c_float,
    c_int32,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any

ABI_VERSION = 1
BUFFER_TOO_SMALL = 1
STATIC, DYNAMIC = 1, 3

RECORDS: list[type[Structure]] = []


def record(name: str, *groups: tuple[str, Any]) -> Any:
    """Declares a struct from groups of space-separated field names that share a type."""
    fields = [(field, kind) for names, kind in groups for field in names.split()]
    RECORDS.append(type(f"boxlock_{name}", (Structure,), {"_fields_": fields}))
    return RECORDS[-1]


Layout = record("layout", ("record field", c_char_p), ("offset size", c_uint32))
Host = record(
    "host",
    ("abi_version layout_count", c_uint32),
    ("layout", POINTER(Layout)),
    ("build_id", c_char_p),
)
Vec3 = record("vec3", ("x y z", c_float))
Rotation = record("rotation", ("x y z w", c_float))
Config = record(
    "config",
    ("dimension flags", c_uint32),
    ("gravity", Vec3),
    ("tick_rate", c_float),
    ("sub_steps workers", c_uint32),
    ("hit_speed restitution_speed max_speed", c_float),
    ("contact_hertz contact_damping_ratio contact_speed", c_float),
    ("history_ticks history_bytes", c_uint64),
)
Geometry = record(
    "geometry",
    ("kind", c_uint32),
    ("radius", c_float),
    ("center", Vec3),
    ("rotation", Rotation),
    ("half_extents a b", Vec3),
    ("half_height", c_float),
    ("sides point_count triangle_count", c_uint32),
    ("points triangles", c_void_p),
)
Shape = record(
    "shape",
    ("geometry", Geometry),
    ("flags", c_uint32),
    ("density friction restitution rolling_resistance", c_float),
    ("surface_velocity one_way", Vec3),
    ("group", c_int32),
    ("category_bits mask_bits material_id", c_uint64),
)
Body = record(
    "body",
    ("kind flags locks", c_uint32),
    ("position", Vec3),
    ("rotation", Rotation),
    ("linear_velocity angular_velocity", Vec3),
    ("gravity_scale linear_damping angular_damping sleep_speed", c_float),
)
ShapeRef = record("shape_ref", ("entity", c_uint64), ("shape_index part", c_uint32))
Event = record(
    "event",
    ("tick", c_uint64),
    ("a b", ShapeRef),
    ("joint", c_uint64),
    ("kind", c_uint32),
    ("point normal", Vec3),
    ("penetration speed", c_float),
    ("reserved", c_uint32),
)

COPY = [c_uint32, POINTER(c_uint32)]
PROTOTYPES: dict[str, tuple[Any, list[Any]]] = {
    "check_host": (c_int32, [POINTER(Host)]),
    "default_config": (Config, [c_uint32]),
    "default_body": (Body, [c_uint32]),
    "ball": (Shape, [c_float]),
    "box": (Shape, [c_float] * 3),
    "create": (c_int32, [POINTER(Host), POINTER(Config), POINTER(c_void_p)]),
    "destroy": (None, [c_void_p]),
    "last_error": (c_int32, [c_void_p, c_char_p, *COPY]),
    "spawn": (c_int32, [c_void_p, c_uint64, POINTER(Body), POINTER(Shape), c_uint32]),
    "apply_impulse": (c_int32, [c_void_p, c_uint64, Vec3, POINTER(Vec3)]),
    "step": (c_int32, [c_void_p]),
    "rewind": (c_int32, [c_void_p, c_uint64]),
    "copy_events": (c_int32, [c_void_p, POINTER(Event), *COPY]),
    "get_digest": (c_int32, [c_void_p, POINTER(c_uint64)]),
}


C_TYPES: dict[Any, str] = {
    None: "void",
    c_char_p: "char *",
    c_float: "float",
    c_int32: "int32_t",
    c_uint32: "uint32_t",
    c_uint64: "uint64_t",
    c_void_p: "void *",
}


def c_type(kind: Any) -> str:
    if kind in RECORDS:
        return str(kind.__name__)
    return C_TYPES.get(kind) or f"{c_type(kind._type_)} *"


def functions() -> list[dict[str, Any]]:
    return [
        {
            "name": f"boxlock_{name}",
            "returns": c_type(result),
            "parameters": [{"type": c_type(kind)} for kind in parameters],
        }
        for name, (result, parameters) in PROTOTYPES.items()
    ]


def table() -> list[dict[str, Any]]:
    """The records as ctypes lays them out."""
    return [
        {
            "name": struct.__name__,
            "size": ctypes.sizeof(struct),
            "align": ctypes.alignment(struct),
            "fields": [
                {
                    "name": name,
                    "offset": getattr(struct, name).offset,
                    "size": ctypes.sizeof(kind),
                    "type": c_type(kind),
                }
                for name, kind, *_ in struct._fields_
            ],
        }
        for struct in RECORDS
    ]


def this_host() -> Any:
    rows = []
    for entry in table():
        name = entry["name"].encode()
        rows.append(Layout(name, None, entry["align"], entry["size"]))
        rows += [Layout(name, f["name"].encode(), f["offset"], f["size"]) for f in entry["fields"]]
    return Host(ABI_VERSION, len(rows), (Layout * len(rows))(*rows), None)


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    for name, (result, parameters) in PROTOTYPES.items():
        function = getattr(library, f"boxlock_{name}")
        function.restype, function.argtypes = result, parameters
    return library


def play(lib: ctypes.CDLL, dimension: int) -> None:
    world = c_void_p()

    def check(status: int) -> None:
        if status != 0:
            message = ctypes.create_string_buffer(512)
            lib.boxlock_last_error(world, message, len(message), None)
            raise RuntimeError(message.value.decode())

    def spawn(entity: int, kind: int, position: Any, shape: Any) -> None:
        body = lib.boxlock_default_body(kind)
        body.position = position
        check(lib.boxlock_spawn(world, entity, body, shape, 1))

    def step() -> list[Any]:
        check(lib.boxlock_step(world))
        count = c_uint32()
        status = lib.boxlock_copy_events(world, None, 0, byref(count))
        events = (Event * count.value)()
        if status == BUFFER_TOO_SMALL:
            status = lib.boxlock_copy_events(world, events, len(events), byref(count))
        check(status)
        return list(events)

    host = this_host()
    check(lib.boxlock_check_host(host))
    config = lib.boxlock_default_config(dimension)
    config.history_ticks = 60
    check(lib.boxlock_create(host, config, byref(world)))

    spawn(1, STATIC, Vec3(0, -0.5, 0), lib.boxlock_box(20, 0.5, 20))
    ball = lib.boxlock_ball(0.5)
    ball.density, ball.restitution = 4, 0.25
    spawn(2, DYNAMIC, Vec3(-6, 1, 0), ball)
    for i in range(4):
        position = Vec3(0.125 * i, 0.5 + 1.25 * i, 0.0625 * i)
        spawn(10 + i, DYNAMIC, position, lib.boxlock_box(0.5, 0.5, 0.5))
    for _ in range(30):
        step()

    check(lib.boxlock_apply_impulse(world, 2, Vec3(-32, 0, 0), None))
    for _ in range(20):
        step()
    check(lib.boxlock_rewind(world, 30))
    check(lib.boxlock_apply_impulse(world, 2, Vec3(32, 4, 0.5), None))
    events = [event for _ in range(90) for event in step() if event.tick > 30]

    digest = c_uint64()
    check(lib.boxlock_get_digest(world, byref(digest)))
    print(f"{digest.value:016x} {len(events)}")
    lib.boxlock_destroy(world)


def main() -> None:
    if sys.argv[1] == "--table":
        used = {
            "BUFFER_TOO_SMALL": BUFFER_TOO_SMALL,
            "KIND_STATIC": STATIC,
            "KIND_DYNAMIC": DYNAMIC,
        }
        constants = [{"name": f"BOXLOCK_{name}", "value": value} for name, value in used.items()]
        lists = {"records": table(), "constants": constants, "functions": functions()}
        print(json.dumps({"abi_version": ABI_VERSION, **lists}))
    else:
        library = load(sys.argv[1])
        play(library, 2)
        play(library, 3)


if __name__ == "__main__":
    main()
