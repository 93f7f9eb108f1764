// Makes a body's calls one at a time: their frames, colours and seeds.
#include <stb_ds.h>
#include <string.h>

#include "core/scene/expand/run.h"
#include "core/scene/table/lineage.h"

static const Affine *repeated_frame(const Loop *loop, LoopMemory *memory, uint32_t times) {
    if (times == 1)
        memory->frame = loop->frame;
    else if (times == memory->frame_times + 1)
        memory->frame = affine_compose(&memory->frame, &loop->frame);
    else if (times != memory->frame_times)
        memory->frame = affine_power(&loop->frame, times);
    memory->frame_times = times;
    return &memory->frame;
}

static Paint repeated_paint(Run *run, const Loop *loop, LoopMemory *memory, Paint from,
                            uint32_t times) {
    bool follows = times > 1 && times == memory->paint_times + 1 &&
                   loop->paint.mode == PAINT_RELATIVE && paint_same(from, memory->from);
    memory->to = follows ? paint_apply(&loop->paint, memory->to)
                         : paint_repeat(&loop->paint, from, times, &run->work);
    memory->from = from;
    memory->paint_times = times;
    return memory->to;
}

static bool apply_loop(Run *run, uint32_t index, uint32_t times, Callee *callee) {
    const Loop *loop = &run->grammar->loops[index];
    Placement *pose = &callee->pose;
    if (loop->frame_uses || loop->paint_uses) {
        ExprInput input = seed_input(callee->seed, 0);
        Affine frame;
        PaintChange change;
        if (!loop_evaluate(run->grammar, loop, &input, &frame, &change, run->err))
            return false;
        frame = affine_power(&frame, times);
        pose->frame = affine_compose(&pose->frame, &frame);
        pose->paint = paint_repeat(&change, pose->paint, times, &run->work);
        run->work += loop->operator_count;
        return true;
    }
    LoopMemory *memory = loop->count > 1 ? &run->loops[index] : NULL;
    pose->frame =
        affine_compose(&pose->frame, memory ? repeated_frame(loop, memory, times) : &loop->frame);
    // Even a brace with no colour operator brings what `color` left into range.
    pose->paint = memory && paint_changes(&loop->paint)
                      ? repeated_paint(run, loop, memory, pose->paint, times)
                      : paint_apply(&loop->paint, pose->paint);
    return true;
}

// Only the last random colour of a call can show, so the body drew one for each call.
static bool apply_loops(Run *run, const Queue *queue, Body *body, const Call *call,
                        Callee *callee) {
    uint32_t repetitions[GRAMMAR_MAX_LOOPS];
    call_repetitions(run->grammar, call, body->next_n, repetitions);
    bool random = false;
    for (uint32_t i = 0; i < call->loop_count; i++) {
        if (run->grammar->loops[call->first_loop + i].paint.mode == PAINT_RANDOM) {
            callee->pose.paint = queue->drawn[body->next_drawn];
            random = true;
        }
        if (!apply_loop(run, call->first_loop + i, repetitions[i], callee))
            return false;
    }
    body->next_drawn += random;
    run->work += call->loop_count / 4;
    return true;
}

static uint32_t stream_seed(Run *run, const Body *body, const Definition *definition) {
    const Set *sets = run->grammar->sets;
    run->work += definition->set_count / 16;
    for (uint32_t i = definition->first_set; i < definition->first_set + definition->set_count; i++)
        if (sets[i].kind == SET_SEED_INITIAL && sets[i].before_call <= body->next_call)
            return run->initial_seed;
    return body->stream_seed;
}

bool run_make_call(Run *run, Queue *queue, size_t index, Callee *callee, bool *made) {
    Body *body = &queue->bodies[index];
    const Definition *definition = &run->grammar->definitions[body->definition];
    const Call *calls = &run->grammar->calls[definition->first_call];
    *made = body->next_call < definition->call_count;
    if (!*made)
        return true;
    const Call *call = &calls[body->next_call];
    uint64_t ordinal = call->first_ordinal + body->next_n;
    callee->rule = call->rule;
    callee->seed = lineage_seed(body->seed, (uint32_t)ordinal);
    callee->stream_seed = run->initial_seed ? stream_seed(run, body, definition) : 0;
    callee->pose = body->pose;
    callee->on_path = body->on_path && run->search->indices[run->generation - 2] == ordinal;
    callee->has_previous = run->has_mesh && (call->loop_count > 0 || body->has_previous);
    if (callee->has_previous)
        callee->previous = call->loop_count > 0 ? body->pose : queue->previous[index];
    arrsetlen(run->counters, body->counter_count);
    if (body->counter_count > 0)
        memcpy(run->counters, queue->counters + body->first_counter,
               body->counter_count * sizeof *run->counters);
    run->work += body->counter_count / 16;
    if (!apply_loops(run, queue, body, call, callee))
        return false;
    if (++body->next_n == call->product) {
        body->next_call++;
        body->next_n = 0;
    }
    return true;
}
