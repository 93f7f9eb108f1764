#include "core/film/particles.h"

#include "core/tree/records.h"

enum { BATCH = 16384, BATCHES = 48 }; // one batch a frame, in a ring
static const double LIFETIME = 0.75;  // seconds

void particles_init(Particles *particles) {
    *particles = (Particles){
        .buffers =
            {
                [PARTICLES_SHEDDING] = {.name = "shedding"},
                [PARTICLES_RECORDS] = {.name = "particles"},
                [PARTICLES_SPARKS] = {.name = "sparks", .format = GL_R32UI},
                [PARTICLES_EARLIER_CALLS] = {.name = "earlier_calls", .format = GL_RGBA32UI},
            },
        .time = NAN,
    };
}

void particles_finish(Particles *particles) {
    for (int i = 0; i < PARTICLES_BUFFERS; i++)
        buffer_finish(&particles->buffers[i]);
}

void particles_reset(Particles *particles) {
    particles->time = NAN;
}

// The smallest squares of which a batch covers the canvas.
static void choose_squares(SheddingBlock *block, ivec2 size) {
    int rows = 0;
    block->square_shift = 1;
    do {
        block->square_shift++;
        block->squares_a_row = ((size.x - 1) >> block->square_shift) + 1;
        rows = ((size.y - 1) >> block->square_shift) + 1;
    } while (block->squares_a_row * rows > BATCH);
}

static void shed(Particles *particles, const Store *store, const Scope *scope) {
    const size_t size = BATCH * sizeof(ParticleRecord);
    buffer_fill(&particles->buffers[PARTICLES_RECORDS], particles->batches++ % BATCHES * size, size,
                0);
    passes_run(store->canvas->passes,
               &(PassDesc){.name = "shed",
                           .scope = scope,
                           .indirect = &store->buffers[STORE_RANGES],
                           .indirect_offset = LIST_FRAGMENTS * sizeof(Range)});
}

static void drift(Particles *particles, Studio *studio, const Scope *scope) {
    uint32_t pixels = canvas_pixels(&studio->canvas);
    uint32_t count = BATCH * (particles->batches < BATCHES ? particles->batches : BATCHES);
    buffer_fill(&particles->buffers[PARTICLES_SPARKS], 0, pixels * sizeof(uint32_t), 0);
    passes_run(studio->passes,
               &(PassDesc){.name = "drift", .scope = scope, .args = {count}, .items = count});
    Scope with_output = {particles->buffers, PARTICLES_BUFFERS, &studio->scope};
    passes_run(studio->passes,
               &(PassDesc){.name = "show_sparks", .scope = &with_output, .items = pixels});
}

bool particles_draw(Particles *particles, Studio *studio, const LiveTree *live,
                    const ViewRoots *view, Error *err) {
    Buffer *buffers = particles->buffers;
    const Buffer *calls = &studio->table.buffers[GPU_CALLS];
    double seconds = studio->table.time - particles->time;
    bool continues = !view->cut && seconds >= 0 && seconds < LIFETIME;
    if (!continues)
        particles->batches = 0;

    SheddingBlock block = {.up = studio->block.up,
                           .seconds = (float)seconds,
                           .lifetime = (float)LIFETIME,
                           .first_new = particles->batches % BATCHES * BATCH,
                           .followed_nodes = live->followed};
    record_frame(block.motion, &view->motion);
    choose_squares(&block, studio->canvas.view.size);
    if (!buffer_upload(&buffers[PARTICLES_SHEDDING], &block, sizeof block, err) ||
        !buffer_reserve(&buffers[PARTICLES_RECORDS], sizeof(ParticleRecord) * BATCH * BATCHES,
                        err) ||
        !buffer_reserve(&buffers[PARTICLES_SPARKS],
                        canvas_pixels(&studio->canvas) * sizeof(uint32_t), err) ||
        !buffer_reserve(&buffers[PARTICLES_EARLIER_CALLS], calls->size, err))
        return false;

    Scope scope = {buffers, PARTICLES_BUFFERS, &live->store.scope};
    if (continues)
        drift(particles, studio, &scope);
    // New bounds change the frames of calls that have not moved.
    if (continues && seconds > 0 && particles->revision == studio->table.revision)
        shed(particles, &live->store, &scope);
    buffer_copy(&buffers[PARTICLES_EARLIER_CALLS], 0, calls, 0, calls->size);
    particles->time = studio->table.time;
    particles->revision = studio->table.revision;
    return true;
}
