// The files of shaders/, joined with their includes by tools/shaders at build time.
#pragma once

typedef struct {
    const char *name, *text;
} ShaderText;

extern const ShaderText SHADER_TEXTS[]; // ends with a zeroed entry
