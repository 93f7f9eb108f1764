#include "app/commands.h"

const Command COMMANDS[] = {
    {"render", "SCENE -o OUT.png", "render one picture or a sequence; needs no display", FOR_RENDER,
     1, 1, command_render},
    {"info", "SCENE", "check a scene, and count its objects and rules; needs no OpenGL", FOR_INFO,
     1, 1, command_info},
    {0},
};
