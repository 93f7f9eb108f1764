#include "core/scene/below.h"

#include "core/scene/compile/compile.h"

typedef struct {
    const TableBuilder *built;
    ShapeVisitor *visit;
    void *context;
    Affine frame; // from the call at the address to the world
} Below;

static void pass_on(const Below *below, const Affine *back, const Shape *shape) {
    uint32_t row = builder_find_shape_row(below->built, shape);
    Affine matrix = affine_compose(back, &shape->matrix);
    if (row != NO_ROW)
        below->visit(below->context, row, &matrix);
}

static bool take_object(void *context, const SceneObject *object, Error *err) {
    (void)err;
    const Below *below = context;
    Affine back;
    Shape shape;
    if (object->here.color.alpha <= 0 || !affine_invert(&below->frame, &back))
        return true;
    if (object->rule->primitive == PRIMITIVE_MESH) {
        MeshTriangle triangles[SHAPE_MESH_TRIANGLES];
        int count =
            shape_mesh(object->rule, &object->previous.matrix, &object->here.matrix, 1, triangles);
        for (int i = 0; i < count; i++)
            pass_on(below, &back, &triangles[i].shape);
    } else if (shape_of_primitive(object->rule, &object->here.matrix, &shape)) {
        pass_on(below, &back, &shape);
    }
    return true;
}

void scene_each_shape_below(const Scene *scene, const uint32_t *indices, uint32_t length,
                            ShapeVisitor *visit, void *context) {
    Below below = {.built = &scene->compiled->built, .visit = visit, .context = context};
    ExpandDesc again = scene->compiled->plan.expansion;
    again.context = &below;
    again.visit = take_object;
    // It has run once without an error.
    (void)expand_below_address(scene->grammar, &again, indices, length, &below.frame, &(Error){0});
}
