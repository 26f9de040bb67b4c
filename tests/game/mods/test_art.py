"""A mod's own meshes and sounds."""

import io
import json
import math
import shutil
import wave

import numpy as np
import pytest
import soundfile
import trimesh
from PIL import Image

from components.art import CORNER_FLOATS, Art
from components.sound import SAMPLE_HZ
from game.mods import mesh_files
from tests.support.listening import strongest_hz
from tests.support.modding import ModRide
from tests.support.roads import SHARED

TRIANGLE = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 2\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"


def with_mesh(folder, file, more=""):
    return ModRide(folder, f"def register(app): app.add_model('it', [Mesh({file!r}{more})])")


def with_sound(folder, file):
    return ModRide(folder, f"def register(app): app.add_sound('it', {file!r})")


def skins_of(ride):
    assert not ride.mods.failures
    return ride.world.single(Art).models["it"]


def corners_of(skin):
    return np.frombuffer(skin.corners, "<f4").reshape(-1, CORNER_FLOATS)


def triangle(folder, material):
    folder.mkdir(exist_ok=True)
    (folder / "a.obj").write_text(TRIANGLE)
    (folder / "a.mtl").write_text(f"newmtl m\n{material}\n")
    return folder


def test_an_obj_keeps_its_colour_and_is_turned_to_face_forward(tmp_path):
    (skin,) = skins_of(with_mesh(triangle(tmp_path, "Kd 1 0 0"), "A.OBJ", ", scale=2, at=(0, 1, 0)"))
    assert corners_of(skin)[2, :3] == pytest.approx((0, 3, -4), abs=1e-5)
    assert corners_of(skin)[0, 6:9] == pytest.approx((1, 0, 0))


@pytest.mark.parametrize("save", ["utf-8-sig", "cp1252"])
def test_an_obj_from_windows_finds_its_texture_which_is_reduced(tmp_path, save):
    (tmp_path / "Maps").mkdir()
    Image.new("RGB", (2048, 512), (0, 200, 0)).save(tmp_path / "Maps/my skin.png")
    (tmp_path / "a.obj").write_text(f"{TRIANGLE}# café\n", save, newline="\r\n")
    (tmp_path / "a.mtl").write_text("newmtl m\nmap_Kd maps\\My Skin.PNG\n# café\n", save, newline="\r\n")
    (skin,) = skins_of(with_mesh(tmp_path, "a.obj"))
    assert (skin.texture_width, len(skin.texture), skin.texture[:4]) == (
        1024,
        4 * 1024 * 256,
        b"\0\xc8\0\xff",
    )


def test_a_gltf_is_laid_out_as_its_scene_says(tmp_path):
    scene = trimesh.Scene()
    for x in 0, 5:
        scene.add_geometry(
            trimesh.creation.box(), transform=trimesh.transformations.translation_matrix((x, 0, 0))
        )
    for name, content in scene.export(file_type="gltf").items():
        (tmp_path / name).write_bytes(content)
    (skin,) = skins_of(with_mesh(tmp_path, "model.gltf"))
    assert (corners_of(skin)[:, 0].min(), len(skin.triangles)) == (pytest.approx(-5.5), 24 * 12)


@pytest.mark.parametrize("way", ["../secret.png", "{outside}/secret.png", "link.png", "file:///secret.png"])
def test_a_model_may_not_refer_to_a_file_outside_its_mod(tmp_path, way):
    Image.new("RGB", (2, 2)).save(tmp_path / "secret.png")
    folder = triangle(tmp_path / "mod", f"map_Kd {way.format(outside=tmp_path)}")
    if way == "link.png":
        (folder / way).symlink_to(tmp_path / "secret.png")
    assert "outside the mod" in with_mesh(folder, "a.obj").failure.message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.glb", b"glTF\2\0\0\0", "cannot be read as a model"),
        ("a.obj", b"v 0 0 0\n", "no triangles"),
        ("a.obj", b"v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "a.obj: it"),
        ("a.obj", TRIANGLE.encode(), "'a.mtl', which is not in"),
        ("a.fbx", b"", "ends in .glb"),
        (
            "a.gltf",
            json.dumps({"extensionsRequired": ["KHR_draco_mesh_compression"]}).encode(),
            "compression",
        ),
    ],
)
def test_a_bad_model_is_refused_with_its_name_and_the_line(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    failure = with_mesh(tmp_path, name).failure
    assert (cause in failure.message, name in failure.message, failure.line) == (True, True, 2)


def test_models_are_held_to_the_limits(tmp_path, monkeypatch):
    Image.new("1", (9000, 1)).save(tmp_path / "wide.png")
    assert "8192 pixels" in with_mesh(triangle(tmp_path, "map_Kd wide.png"), "a.obj").failure.message
    trimesh.creation.box().export(tmp_path / "box.glb")
    monkeypatch.setattr(mesh_files, "MOST_TRIANGLES", 11)
    assert "12 triangles" in with_mesh(tmp_path, "box.glb").failure.message


@pytest.mark.parametrize(("name", "rate_hz", "channels"), [("a.wav", 22050, 1), ("a.ogg", 44100, 2)])
def test_a_sound_keeps_its_pitch_and_its_length(tmp_path, name, rate_hz, channels):
    tone = 0.5 * np.sin(math.tau * 440 * np.arange(rate_hz // 2) / rate_hz)
    soundfile.write(tmp_path / name, np.repeat(tone[:, None], channels, axis=1), rate_hz)
    heard = np.frombuffer(with_sound(tmp_path, name).world.single(Art).sounds["it"], "<f2").astype(float)
    assert (len(heard), strongest_hz(heard[:, None], 100, 2000)) == pytest.approx((SAMPLE_HZ / 2, 440), abs=2)


@pytest.mark.parametrize(
    ("seconds", "cause"), [(0, "no sound"), (61, "limit of 60 s"), (None, "cannot be read")]
)
def test_a_bad_sound_is_refused(tmp_path, seconds, cause):
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000 * (seconds or 0)))
    (tmp_path / "a.wav").write_bytes(b"words" if seconds is None else content.getvalue())
    assert cause in with_sound(tmp_path, "a.wav").failure.message


@pytest.mark.skipif(not (SHARED / "assets").exists(), reason="../shared is absent")
def test_other_peoples_files_load_with_their_outside_texture(tmp_path):
    shutil.copytree(SHARED / "assets", tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name in "vehicle-truck-red.glb", "decoration-tents.glb":
        assert any(skin.texture for skin in skins_of(with_mesh(tmp_path, name)))
    assert with_sound(tmp_path, "impact.ogg").world.single(Art).sounds["it"]
