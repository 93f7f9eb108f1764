"""Pictures of linear light as numpy arrays: rows from the top, then columns, then channels.

ffmpeg reads and writes the EXR files, so Thicket's are judged by a reader that is not its own.
"""
import struct
import subprocess
from pathlib import Path

import numpy as np

PLANES = [1, 2, 0, 3]  # ffmpeg keeps G, B, R and A


def exr_header(path):
    """The bytes of each attribute, by name."""
    data, at, header = Path(path).read_bytes(), 8, {}
    while data[at]:
        name, kind = data[at:at + 512].split(b"\0")[:2]
        at += len(name) + len(kind) + 6
        size, = struct.unpack_from("<i", data, at - 4)
        header[name.decode()] = data[at:at + size]
        at += size
    return header


def read_exr(path):
    """R, G, B and A, of a file that has all four."""
    left, top, right, bottom = struct.unpack("<4i", exr_header(path)["displayWindow"])
    raw = subprocess.run(["ffmpeg", "-v", "error", "-f", "image2", "-pattern_type", "none",
                          "-i", f"file:{path}", "-f", "rawvideo", "-pix_fmt", "gbrapf32le", "-"],
                         stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True).stdout
    planes = np.frombuffer(raw, "<f4").reshape(4, bottom - top + 1, right - left + 1)
    return planes[np.argsort(PLANES)].transpose(1, 2, 0).astype(float)


def write_exr(path, rgb, half=False):
    rgb = np.asarray(rgb, "<f4")
    height, width, _ = rgb.shape
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "gbrpf32le",
                    "-s", f"{width}x{height}", "-i", "-", "-compression", "zip16",
                    "-format", "half" if half else "float", "-update", "1", f"file:{path}"],
                   input=rgb.transpose(2, 0, 1)[PLANES[:3]].tobytes(), check=True)


def write_hdr(path, rgb):
    """Radiance's RGBE, which keeps 8 bits of a pixel's brightest channel. It starts no program."""
    rgb = np.asarray(rgb, float)
    height, width, _ = rgb.shape
    exponent = np.frexp(rgb.max(axis=2, keepdims=True))[1]
    rgbe = np.concatenate([np.ldexp(rgb, 8 - exponent), exponent + 128], axis=2).astype(np.uint8)
    header = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n"
    Path(path).write_bytes(header.encode() + rgbe.tobytes())


def panorama_directions(width, height):
    """The world's direction at the centre of each pixel of an environment."""
    longitude = ((np.arange(width) + 0.5) / width * 2 - 1) * np.pi
    polar = (np.arange(height)[:, None] + 0.5) / height * np.pi
    return np.stack(np.broadcast_arrays(np.sin(polar) * np.sin(longitude), np.cos(polar),
                                        -np.sin(polar) * np.cos(longitude)), axis=2)
