#!/usr/bin/env python3
"""Writes the C file that holds the built-in scenes, paths and parts: embed.py OUT.c ASSET..."""

import sys
from pathlib import Path


def literal(data: bytes) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in data) + '"'


def is_part(asset: Path) -> bool:
    return asset.parent.name == "parts"


def entry(asset: Path) -> str:
    text = asset.read_bytes()
    summary = text.split(b"\n")[0].lstrip(b"/# ")
    file = f"parts/{asset.name}" if is_part(asset) else asset.name
    fields = [asset.stem.encode(), file.encode(), summary, text]
    return f"    {{{', '.join(map(literal, fields))}, {len(text)}}},\n"


def table(name: str, assets: list[Path]) -> str:
    return f"const Builtin {name}[] = {{\n{''.join(map(entry, assets))}    {{0}},\n}};\n"


def main() -> None:
    assets = sorted(map(Path, sys.argv[2:]), key=lambda asset: asset.stem)
    parts = [asset for asset in assets if is_part(asset)]
    assets = [asset for asset in assets if not is_part(asset)]
    Path(sys.argv[1]).write_text(
        '#include "core/scene/builtin.h"\n'
        + table("BUILTIN_SCENES", [asset for asset in assets if asset.suffix != ".path"])
        + table("BUILTIN_PATHS", [asset for asset in assets if asset.suffix == ".path"])
        + table("BUILTIN_PARTS", parts)
    )


if __name__ == "__main__":
    main()
