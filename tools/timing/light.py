"""Pictures in linear light: reading them, their errors, and the environment that lights them."""
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]  # a picture has rows from the top, then columns, then R, G and B
Size = tuple[int, int]

ENVIRONMENT_SIZE = (512, 256)
SUN_DIRECTION, SUN_RADIANS, SUN_LIGHT = (-0.55, 0.62, 0.56), 0.05, (170, 150, 120)
ZENITH, HORIZON, GROUND = (0.16, 0.28, 0.6), (0.6, 0.55, 0.55), (0.15, 0.12, 0.1)


def decode_srgb(values: Floats) -> Floats:
    return np.where(values < 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def displayed(light: Floats) -> Floats:
    """Clipped to the range from 0 to 1, and encoded as sRGB."""
    light = light.clip(0, 1)
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def psnr(first: Floats, second: Floats) -> float:
    return float(-10 * np.log10(np.mean((displayed(first) - displayed(second)) ** 2)))


def error(picture: Floats, halves: tuple[Floats, Floats]) -> float:
    """The RMS error as displayed. The noises of the two halves are independent, and so cancel."""
    first, second = (displayed(picture) - displayed(half) for half in halves)
    return float(np.sqrt(max(float(np.mean(first * second)), 0)))


def shrink(picture: Floats, factor: int) -> Floats:
    blocks = picture.reshape(picture.shape[0] // factor, factor, -1, factor, 3)
    return np.asarray(blocks.mean(axis=(1, 3)))


def read_exr(file: Path, size: Size) -> Floats:
    """The file must have alpha: any conversion in ffmpeg would clip the light."""
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", file, "-f", "rawvideo",
                                   "-pix_fmt", "+gbrapf32le", "-"], stdin=subprocess.DEVNULL)
    green, blue, red, _ = np.frombuffer(raw, "<f4").reshape(4, size[1], size[0])
    return np.stack([red, green, blue], axis=-1, dtype=np.float64)


def write_environment(file: Path) -> None:
    """A soft sun in a graded sky, laid out as core/base/panorama.h says."""
    width, height = ENVIRONMENT_SIZE
    longitude, polar = np.meshgrid((2 * (np.arange(width) + 0.5) / width - 1) * np.pi,
                                   (np.arange(height) + 0.5) / height * np.pi)
    directions = np.stack([np.sin(polar) * np.sin(longitude), np.cos(polar),
                           -np.sin(polar) * np.cos(longitude)], axis=-1)
    up = directions[..., 1:2]
    light = HORIZON + np.abs(up) ** 0.6 * (np.where(up > 0, ZENITH, GROUND) - np.array(HORIZON))
    from_sun = np.arccos(directions @ SUN_DIRECTION / np.linalg.norm(SUN_DIRECTION))
    light += np.exp(-(from_sun[..., None] / SUN_RADIANS) ** 2 / 2) * SUN_LIGHT
    planes = np.stack([light[..., 1], light[..., 2], light[..., 0]]).astype("<f4")
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "gbrpf32le",
                    "-video_size", f"{width}x{height}", "-i", "-", "-compression", "zip16",
                    "-update", "1", file], input=planes.tobytes(), check=True)
