#!/bin/sh
# Generates the OpenGL loader. Meson wants its outputs in one folder, and glad makes two.
set -eu
"$1" --quiet --reproducible --api gl:core=4.3 --extensions '' --out-path "$2" c
cp "$2/src/gl.c" "$2/include/glad/gl.h" "$2"
