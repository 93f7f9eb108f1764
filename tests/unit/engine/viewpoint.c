#include "tests/unit/engine/viewpoint.h"

#include <string.h>

#include "tests/support/harness.h"

const char SPONGE[] = "sponge\nrule sponge md unlimited > box {\n"
                      "{ s 1/3 x -1 y -1 z -1 } sponge { s 1/3 x -1 y -1 z 0 } sponge\n"
                      "{ s 1/3 x -1 y -1 z 1 } sponge { s 1/3 x -1 y 0 z -1 } sponge\n"
                      "{ s 1/3 x -1 y 0 z 1 } sponge { s 1/3 x -1 y 1 z -1 } sponge\n"
                      "{ s 1/3 x -1 y 1 z 0 } sponge { s 1/3 x -1 y 1 z 1 } sponge\n"
                      "{ s 1/3 x 0 y -1 z -1 } sponge { s 1/3 x 0 y -1 z 1 } sponge\n"
                      "{ s 1/3 x 0 y 1 z -1 } sponge { s 1/3 x 0 y 1 z 1 } sponge\n"
                      "{ s 1/3 x 1 y -1 z -1 } sponge { s 1/3 x 1 y -1 z 0 } sponge\n"
                      "{ s 1/3 x 1 y -1 z 1 } sponge { s 1/3 x 1 y 0 z -1 } sponge\n"
                      "{ s 1/3 x 1 y 0 z 1 } sponge { s 1/3 x 1 y 1 z -1 } sponge\n"
                      "{ s 1/3 x 1 y 1 z 0 } sponge { s 1/3 x 1 y 1 z 1 } sponge\n"
                      "}\n";

void viewpoint_start(Viewpoint *point, const char *text) {
    *point = (Viewpoint){.pose.camera.up = CAMERA_DEFAULT_UP};
    Error err;
    point->scene = scene_parse("a.es", text, strlen(text), &(SceneDesc){0}, &err);
    CU_ASSERT_PTR_NOT_NULL_FATAL(point->scene);
    point->animated = animated_table_of(point->scene);
    root_finder_init(&point->finder, &point->animated);
    viewpoint_move(point, (Vec3){0, 0, 0}, (Vec3){0, 0, -1}, "");
}

void viewpoint_finish(Viewpoint *point) {
    address_finish(&point->pose.camera.at);
    root_finder_finish(&point->finder);
    animated_table_finish(&point->animated);
    scene_destroy(point->scene);
}

void viewpoint_move(Viewpoint *point, Vec3 eye, Vec3 target, const char *at) {
    Error err;
    Camera *camera = &point->pose.camera;
    camera->eye = eye;
    camera->target = target;
    address_finish(&camera->at);
    CU_ASSERT_FATAL(address_parse(&camera->at, at, (SourcePos){0}, &err));
    CU_ASSERT_FATAL(animated_table_seek(&point->animated, point->pose.time, &err));
    CU_ASSERT_FATAL(roots_find(&point->finder, &point->pose, &point->view, &err));
}
