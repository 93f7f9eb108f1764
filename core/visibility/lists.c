#include "core/visibility/lists.h"

#include <glib.h>

bool lists_init(Lists *lists, const Scope *outer, Error *err) {
    *lists = (Lists){{.name = "lists"}, {outer->passes, &lists->buffer, 1, outer}};
    return buffer_upload(&lists->buffer, &(Tally){0}, sizeof(Tally), err);
}

List list_of(uint32_t first, uint32_t size) {
    uint32_t groups = (size + GROUP_SIZE - 1) / GROUP_SIZE;
    return (List){.groups_x = MIN(groups, GROUPS_A_ROW),
                  .groups_y = MAX((groups + GROUPS_A_ROW - 1) / GROUPS_A_ROW, 1),
                  .groups_z = 1,
                  .size = size,
                  .first = first};
}

void lists_write(const Lists *lists, uint32_t first, uint32_t count, const List *records) {
    buffer_write(&lists->buffer, first * sizeof(List), count * sizeof(List), records);
}

void lists_set(const Lists *lists, uint32_t list, List record) {
    lists_write(lists, list, 1, &record);
}

void lists_empty(const Lists *lists, uint32_t list) {
    lists_set(lists, list, list_of(0, 0));
}

void lists_zero_counts(const Lists *lists, uint32_t first, uint32_t count) {
    static const uint32_t ZEROS[COUNTS];
    buffer_write(&lists->buffer, offsetof(Tally, counts) + first * sizeof *ZEROS,
                 count * sizeof *ZEROS, ZEROS);
}

void lists_run(Lists *lists, const Scope *scope, const Pass *pass, uint32_t list, uvec4 args) {
    passes_run_indirect(scope, pass, &lists->buffer, list * sizeof(List), args);
}

void lists_read(Lists *lists, Tally *tally) {
    buffer_read(&lists->buffer, 0, sizeof *tally, tally);
}
