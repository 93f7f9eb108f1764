#include "core/gl/timers.h"

#include <string.h>

#include <stb_ds.h>

enum { MOST_OPEN_SPANS = 512 };

static PassTime *total_for(Timers *timers, const char *name) {
    for (size_t i = 0; i < arrlenu(timers->totals); i++)
        if (strcmp(timers->totals[i].name, name) == 0)
            return &timers->totals[i];
    arrput(timers->totals, ((PassTime){name, 0}));
    return &arrlast(timers->totals);
}

static void sum_spans(Timers *timers) {
    for (size_t i = 0; i < arrlenu(timers->names); i++) {
        GLuint64 start = 0, end = 0;
        glGetQueryObjectui64v(timers->queries[2 * i], GL_QUERY_RESULT, &start);
        glGetQueryObjectui64v(timers->queries[2 * i + 1], GL_QUERY_RESULT, &end);
        total_for(timers, timers->names[i])->ms += (double)(end - start) * 1e-6;
    }
    arrfree(timers->names);
}

// Pairs of timestamps, because GL_TIME_ELAPSED reads 0 around compute on llvmpipe.
void timers_start(Timers *timers, const char *name) {
    if (arrlen(timers->names) == MOST_OPEN_SPANS)
        sum_spans(timers);
    size_t first = 2 * arrlenu(timers->names);
    if (first == arrlenu(timers->queries))
        glGenQueries(2, arraddnptr(timers->queries, 2));
    arrput(timers->names, name);
    glQueryCounter(timers->queries[first], GL_TIMESTAMP);
}

void timers_stop(Timers *timers) {
    glQueryCounter(timers->queries[2 * arrlenu(timers->names) - 1], GL_TIMESTAMP);
}

int timers_collect(Timers *timers, PassTime *times, int room) {
    sum_spans(timers);
    int count = 0;
    for (; count < room && count < arrlen(timers->totals); count++)
        times[count] = timers->totals[count];
    arrfree(timers->totals);
    return count;
}

void timers_finish(Timers *timers) {
    if (timers->queries)
        glDeleteQueries((GLsizei)arrlen(timers->queries), timers->queries);
    arrfree(timers->queries);
    arrfree(timers->names);
    arrfree(timers->totals);
}
