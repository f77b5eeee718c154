"""One function for each geometry, in its body's frame. Each gives the dictionary of a shape, and
takes the shape's other keys too: `ball(0.5, density=2, restitution=0.8)`.
"""

from collections.abc import Iterable, Sequence
from typing import Unpack

from . import _check
from .keys import Indices, Placed, Points, Pose, Rotation, Shape, ShapeOptions, Vector

__all__ = [
    "ball",
    "box",
    "capsule",
    "chain",
    "compound",
    "cylinder",
    "height_field",
    "hull",
    "mesh",
    "placed",
    "segment",
]


def _shape(name: str, options: ShapeOptions, **keys: object) -> Shape:
    given = {key: value for key, value in keys.items() if value is not None}
    return {"geometry": {name: given}, **options}


def ball(radius: float, *, center: Vector | None = None, **options: Unpack[ShapeOptions]) -> Shape:
    """A circle or a sphere."""
    return _shape("ball", options, radius=radius, center=center)


def box(
    half_extents: Vector,
    *,
    center: Vector | None = None,
    rotation: Rotation | None = None,
    radius: float | None = None,
    **options: Unpack[ShapeOptions],
) -> Shape:
    """A box. In 2D, a radius rounds its corners."""
    return _shape(
        "box", options, half_extents=half_extents, center=center, rotation=rotation, radius=radius
    )


def capsule(a: Vector, b: Vector, radius: float, **options: Unpack[ShapeOptions]) -> Shape:
    """All that is within a radius of the line between two centres."""
    return _shape("capsule", options, a=a, b=b, radius=radius)


def hull(points: Points, *, radius: float | None = None, **options: Unpack[ShapeOptions]) -> Shape:
    """The smallest convex form around some points. In 2D at most 8 of them can be corners."""
    return _shape("hull", options, points=points, radius=radius)


def segment(a: Vector, b: Vector, **options: Unpack[ShapeOptions]) -> Shape:
    """A line in 2D."""
    return _shape("segment", options, a=a, b=b)


def chain(
    points: Points,
    *,
    closed: bool | None = None,
    material_indices: Indices | None = None,
    **options: Unpack[ShapeOptions],
) -> Shape:
    """A line of ground in 2D, which is solid from the right of its direction."""
    return _shape("chain", options, points=points, closed=closed, material_indices=material_indices)


def cylinder(
    half_height: float,
    radius: float,
    *,
    center: Vector | None = None,
    rotation: Rotation | None = None,
    sides: int | None = None,
    **options: Unpack[ShapeOptions],
) -> Shape:
    """A prism of many sides along y, in 3D."""
    return _shape(
        "cylinder",
        options,
        half_height=half_height,
        radius=radius,
        center=center,
        rotation=rotation,
        sides=sides,
    )


def mesh(
    vertices: Points,
    triangles: Sequence[Indices] | Indices,
    *,
    material_indices: Indices | None = None,
    welded: bool | None = None,
    median_split: bool | None = None,
    **options: Unpack[ShapeOptions],
) -> Shape:
    """A level in 3D. A triangle is three indices, counter-clockwise as seen from outside."""
    return _shape(
        "mesh",
        options,
        vertices=vertices,
        triangles=triangles,
        material_indices=material_indices,
        welded=welded,
        median_split=median_split,
    )


def height_field(
    columns: int,
    heights: Vector,
    *,
    scale: Vector | None = None,
    holes: Indices | None = None,
    material_indices: Indices | None = None,
    range: tuple[float, float] | None = None,
    **options: Unpack[ShapeOptions],
) -> Shape:
    """Terrain in 3D. The heights are one flat list, row by row."""
    return _shape(
        "height_field",
        options,
        columns=columns,
        heights=heights,
        scale=scale,
        holes=holes,
        material_indices=material_indices,
        range=range,
    )


def compound(children: Iterable[Shape], **options: Unpack[ShapeOptions]) -> Shape:
    """Many geometries as one shape, in 3D. Its options hold for all, so a child can have none."""
    geometries = []
    for index, child in enumerate(children):
        geometries.append(_check.geometry(child))
        if len(child) > 1:
            raise _check.wrong(f"children[{index}]", child, "a shape with no key but `geometry`")
    return _shape("compound", options, children=geometries)


def placed(shape: Shape, **pose: Unpack[Pose]) -> Placed:
    """A shape's geometry at a pose in the world, for a query. It must be convex."""
    return {"geometry": _check.geometry(shape), **pose}
