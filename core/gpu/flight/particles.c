#include "core/gpu/flight/particles.h"

#include "core/visibility/table/records.h"

enum { BATCH = 16384, BATCHES = 48 }; // one batch a frame, in a ring
static const double LIFETIME = 0.75;  // seconds

void particles_init(Particles *particles, const Scope *motion) {
    *particles = (Particles){
        .buffers =
            {
                [PARTICLES_EMITTER] = {.name = "emitter"},
                [PARTICLES_RECORDS] = {.name = "particles"},
                [PARTICLES_STREAKS] = {.name = "streaks", .format = GL_R32UI},
            },
        .scope = {motion->passes, particles->buffers, PARTICLES_BUFFERS, motion},
    };
}

// The smallest squares of which one batch covers the picture.
static void choose_squares(EmitterBlock *block, ivec2 size) {
    int rows = 0;
    block->square_shift = 1;
    do {
        block->square_shift++;
        block->squares_a_row = ((size.x - 1) >> block->square_shift) + 1;
        rows = ((size.y - 1) >> block->square_shift) + 1;
    } while (block->squares_a_row * rows > BATCH);
}

static void emit(Particles *particles) {
    particles->batches++;
    passes_run(&particles->scope, &SHADING_PASSES[PASS_EMIT_PARTICLES], BATCH, (uvec4){0});
}

static void move(Particles *particles, Pipeline *pipeline) {
    uint32_t count = BATCH * (particles->batches < BATCHES ? particles->batches : BATCHES);
    Fills fills = {0};
    fills_add(&fills, &particles->buffers[PARTICLES_STREAKS],
              visbuffer_pixels(&pipeline->visbuffer) * sizeof(uint32_t), 0);
    passes_fill(particles->scope.passes, &fills);
    passes_run(&particles->scope, &SHADING_PASSES[PASS_MOVE_PARTICLES], count, (uvec4){.x = count});
    Scope with_output = scope_within(&particles->scope, &pipeline->scope);
    pipeline_run_on_pixels(pipeline, &with_output, PASS_SHOW_PARTICLES, (uvec4){0});
}

bool particles_draw(Particles *particles, Pipeline *pipeline, const ViewRoots *view, double seconds,
                    bool motion_known, Error *err) {
    Buffer *buffers = particles->buffers;
    bool continues = !view->cut && seconds >= 0 && seconds < LIFETIME;
    if (!continues)
        particles->batches = 0;

    EmitterBlock block = {.up = pipeline->block.up,
                          .seconds = (float)seconds,
                          .lifetime = (float)LIFETIME,
                          .first_new = particles->batches % BATCHES * BATCH};
    record_matrix(block.camera_move, &view->camera_move);
    choose_squares(&block, pipeline->visbuffer.view.size);
    if (!buffer_upload(&buffers[PARTICLES_EMITTER], &block, sizeof block, err) ||
        !buffer_reserve(&buffers[PARTICLES_RECORDS], sizeof(ParticleRecord) * BATCH * BATCHES,
                        err) ||
        !buffer_reserve(&buffers[PARTICLES_STREAKS],
                        visbuffer_pixels(&pipeline->visbuffer) * sizeof(uint32_t), err))
        return false;

    if (continues)
        move(particles, pipeline);
    if (continues && motion_known)
        emit(particles);
    return true;
}
