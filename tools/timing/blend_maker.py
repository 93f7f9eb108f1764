"""Runs inside Blender, and saves a scene of Thicket's as a .blend that is ready for Cycles.

Its one argument is a JSON object; see Contest.blend in contest.py.
"""
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import]
import numpy as np
from mathutils import Matrix  # type: ignore[import]

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from timing.light import Floats, decode_srgb  # noqa: E402

# Thicket's axes in Blender's, such that both read an environment the same way.
TO_BLENDER = np.array([[0, 0, -1], [-1, 0, 0], [0, 1, 0]], float)
SIDES = 24


@dataclass
class Shape:
    corners: Floats
    faces: list[list[int]]


def cube() -> Shape:
    corners = np.array([[i & 1, i >> 1 & 1, i >> 2] for i in range(8)]) - 0.5
    return Shape(corners, [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2],
                           [1, 3, 7, 5]])


def round_shape(is_cone: bool) -> Shape:
    """The polygon has the circle's perimeter, and so its mean width."""
    radius = 0.5 * (np.pi / SIDES) / np.sin(np.pi / SIDES)
    angles = 2 * np.pi * np.arange(SIDES) / SIDES
    base = np.stack([radius * np.sin(angles), np.full(SIDES, -0.5), radius * np.cos(angles)], -1)
    edges = [(i, (i + 1) % SIDES) for i in range(SIDES)]
    bottom = list(range(SIDES))[::-1]
    if is_cone:
        return Shape(np.vstack([base, [0, 0.5, 0]]), [bottom] + [[i, j, SIDES] for i, j in edges])
    return Shape(np.vstack([base, base + [0, 1, 0]]), [bottom, list(range(SIDES, 2 * SIDES))]
                 + [[i, j, j + SIDES, i + SIDES] for i, j in edges])


SHAPES = {"box": cube(), "tube": round_shape(False), "cone": round_shape(True)}


def matte(source: str) -> Any:
    material = bpy.data.materials.new("matte")
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    color, diffuse = nodes.new("ShaderNodeAttribute"), nodes.new("ShaderNodeBsdfDiffuse")
    color.attribute_name, color.attribute_type = "albedo", source
    links.new(color.outputs["Color"], diffuse.inputs["Color"])
    links.new(diffuse.outputs[0], nodes["Material Output"].inputs["Surface"])
    return material


def add_object(corners: Floats, faces: list[list[int]], **attributes: Floats) -> Any:
    """Each attribute has a vector for each corner."""
    mesh = bpy.data.meshes.new("mesh")
    mesh.from_pydata(corners.tolist(), [], faces)
    for name, values in attributes.items():
        attribute = mesh.attributes.new(name, "FLOAT_VECTOR", "POINT")
        attribute.data.foreach_set("vector", values.ravel())
    thing = bpy.data.objects.new("objects", mesh)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def add_nodes(thing: Any, *steps: tuple[str, dict[str, Any]]) -> None:
    """Passes the geometry through nodes. An input is a value, an object or an attribute's name."""
    tree = bpy.data.node_groups.new("nodes", "GeometryNodeTree")
    tree.inputs.new("NodeSocketGeometry", "Geometry")
    tree.outputs.new("NodeSocketGeometry", "Geometry")
    geometry = tree.nodes.new("NodeGroupInput").outputs[0]
    for kind, inputs in steps:
        node = tree.nodes.new(kind)
        tree.links.new(geometry, node.inputs[0])
        for name, value in inputs.items():
            if isinstance(value, str):
                source = tree.nodes.new("GeometryNodeInputNamedAttribute")
                source.data_type, source.inputs["Name"].default_value = "FLOAT_VECTOR", value
                tree.links.new(source.outputs[0], node.inputs[name])
            elif isinstance(value, bpy.types.Object):
                source = tree.nodes.new("GeometryNodeObjectInfo")
                source.inputs["Object"].default_value = value
                tree.links.new(source.outputs["Geometry"], node.inputs[name])
            else:
                node.inputs[name].default_value = value
        geometry = node.outputs[0]
    tree.links.new(geometry, tree.nodes.new("NodeGroupOutput").inputs[0])
    thing.modifiers.new("nodes", "NODES").node_group = tree


def add_spheres(centres: Floats, matrices: Floats, colors: Floats) -> None:
    """As a point cloud, whose spheres are exact."""
    radii = np.linalg.norm(matrices[:, :, 2], axis=1) / 2
    thing = add_object(centres, [], albedo=colors, size=np.repeat(radii, 3))
    add_nodes(thing, ("GeometryNodeMeshToPoints", {"Radius": "size"}),
              ("GeometryNodeSetMaterial", {"Material": matte("GEOMETRY")}))


def add_joined(shape: Shape, centres: Floats, matrices: Floats, colors: Floats) -> None:
    count = len(shape.corners)
    corners = centres[:, None] + shape.corners @ matrices.transpose(0, 2, 1)
    faces = [[first + i for i in face] for first in range(0, count * len(centres), count)
             for face in shape.faces]
    thing = add_object(corners.reshape(-1, 3), faces, albedo=np.repeat(colors, count, axis=0))
    thing.data.materials.append(matte("GEOMETRY"))


def add_instances(shape: Shape, centres: Floats, matrices: Floats, colors: Floats) -> None:
    model = add_object(shape.corners, shape.faces)
    model.data.materials.append(matte("INSTANCER"))
    model.hide_render = True
    scales = np.linalg.norm(matrices, axis=1)
    scales[:, 0] *= np.sign(np.linalg.det(matrices))
    turns = np.array([Matrix(axes).to_euler() for axes in (matrices / scales[:, None]).tolist()])
    thing = add_object(centres, [], albedo=colors, turn=turns, size=scales)
    add_nodes(thing, ("GeometryNodeInstanceOnPoints",
                      {"Instance": model, "Rotation": "turn", "Scale": "size"}))


def has_square_axes(matrices: Floats) -> Any:
    """For each matrix. An instance cannot be sheared or flat."""
    axes = matrices / np.maximum(np.linalg.norm(matrices, axis=1, keepdims=True), 1e-30)
    return np.abs(axes.transpose(0, 2, 1) @ axes - np.eye(3)).max(axis=(1, 2)) < 1e-4


def add_objects(csv: str, instanced: list[str]) -> None:
    kinds = np.loadtxt(csv, str, delimiter=",", skiprows=1, usecols=0, ndmin=1)
    rows = np.loadtxt(csv, delimiter=",", skiprows=1, usecols=range(1, 17), ndmin=2)
    matrices = TO_BLENDER @ rows[:, 7:].reshape(-1, 3, 3)
    columns = rows[:, :3] @ TO_BLENDER.T, matrices, decode_srgb(rows[:, 3:6])
    if (chosen := kinds == "sphere").any():
        add_spheres(*(column[chosen] for column in columns))
    for kind, shape in SHAPES.items():
        as_instance = has_square_axes(matrices) & (kind in instanced)
        for add, suits in (add_instances, as_instance), (add_joined, ~as_instance):
            if (chosen := (kinds == kind) & suits).any():
                add(shape, *(column[chosen] for column in columns))


def add_mesh(obj: str) -> None:
    lines = [line.split() for line in Path(obj).read_text().splitlines() if line]
    corners = np.array([words[1:] for words in lines if words[0] == "v"], float)
    faces = [[int(word) - 1 for word in words[1:]] for words in lines if words[0] == "f"]
    thing = add_object(corners[:, :3] @ TO_BLENDER.T, faces, albedo=decode_srgb(corners[:, 3:]))
    thing.data.materials.append(matte("GEOMETRY"))


def add_camera(scene: Any, view: dict[str, str]) -> None:
    eye, target, up = (TO_BLENDER @ np.array(view[name].split(","), float)
                       for name in ("--eye", "--target", "--up"))
    right = np.cross(target - eye, up)
    axes = np.stack([right, np.cross(eye - target, right), eye - target], axis=1)
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = np.radians(float(view["--fov"]))
    distance = np.linalg.norm(eye - target)
    lens.clip_start, lens.clip_end = 1e-4 * distance, 1e4 * distance
    scene.camera = bpy.data.objects.new("camera", lens)
    scene.camera.location = eye
    scene.camera.rotation_euler = Matrix((axes / np.linalg.norm(axes, axis=0)).tolist()).to_euler()
    scene.collection.objects.link(scene.camera)


def add_environment(scene: Any, file: str) -> None:
    scene.world = bpy.data.worlds.new("world")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    texture = tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = bpy.data.images.load(file)
    tree.links.new(texture.outputs["Color"], tree.nodes["Background"].inputs["Color"])


def set_up_cycles(scene: Any, size: list[int], bounces: int) -> None:
    render, cycles = scene.render, scene.cycles
    render.engine, cycles.device = "CYCLES", "CPU"
    render.resolution_x, render.resolution_y = size
    render.use_compositing = render.use_sequencer = cycles.use_denoising = False
    render.image_settings.file_format, render.image_settings.color_mode = "OPEN_EXR", "RGBA"
    cycles.max_bounces = cycles.diffuse_bounces = bounces
    cycles.pixel_filter_type, cycles.filter_width = "BOX", 1
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0


def main() -> None:
    job = json.loads(sys.argv[-1])
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    if job["objects"].endswith(".csv"):
        add_objects(job["objects"], job["instanced"])
    else:
        add_mesh(job["objects"])
    add_camera(scene, job["view"])
    add_environment(scene, job["environment"])
    set_up_cycles(scene, job["size"], job["bounces"])
    bpy.ops.wm.save_as_mainfile(filepath=job["blend"], compress=False)


if __name__ == "__main__":
    main()
