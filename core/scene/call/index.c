#include "core/scene/call/index.h"

#include <glib.h>
#include <inttypes.h>

#include "core/base/containers.h"

// Every label that the process has met. GLib's quarks would leak with the square of their number.
static struct { char *key; } * labels; // an stb_ds map
G_LOCK_DEFINE_STATIC(labels);

uint32_t index_of_label(Span name, uint64_t turn) {
    g_autofree char *lower = span_lowered(name);
    g_autofree char *turned = g_strdup_printf("%s:%" PRIu64, lower, turn);
    char *label = turn ? turned : lower;
    G_LOCK(labels);
    if (!labels)
        sh_new_arena(labels);
    if (shgeti(labels, label) < 0)
        shputs(labels, ((typeof(*labels)){label}));
    uint32_t number = (uint32_t)shgeti(labels, label);
    G_UNLOCK(labels);
    return FIRST_LABEL_INDEX + number;
}

const char *index_label(uint32_t index) {
    if (index < FIRST_LABEL_INDEX)
        return NULL;
    G_LOCK(labels);
    const char *label = labels[index - FIRST_LABEL_INDEX].key;
    G_UNLOCK(labels);
    return label;
}

uint32_t index_of_call(const Grammar *grammar, uint32_t statement, uint64_t n) {
    const Statement *call = &grammar->statements[statement];
    return call->label.name
               ? index_of_label(span_of(grammar->texts + call->label.name), call->label.earlier + n)
               : (uint32_t)(call->first_ordinal + n);
}

static bool find_label(const Grammar *grammar, const Definition *caller, const char *label,
                       const char *start, uint64_t *ordinal, Error *err) {
    Span name, rest = span_of(label);
    uint64_t turn = span_split(&rest, ':', &name) ? g_ascii_strtoull(rest.at, NULL, 10) : 0;
    uint64_t calls = 0;
    Suggestion suggestion = {.word = name};
    FOR_EACH_OF (const Statement, call, grammar->statements, caller->first_statement,
                 caller->statement_count) {
        const char *own = grammar->texts + call->label.name;
        if (call->label.name && span_is(name, own)) {
            calls += call->product;
            *ordinal = call->first_ordinal - call->label.earlier + turn;
        } else if (call->label.name) {
            suggestion_offer(&suggestion, own);
        }
    }
    return turn < calls ||
           (calls ? error_input(err, "%s has only %.*s:0 to %.*s:%" PRIu64, start,
                                SPAN_QUOTED(name), SPAN_QUOTED(name), calls - 1)
                  : error_input(err, "%s has no call with that label%s", start, suggestion.hint));
}

bool index_find_call(const Grammar *grammar, const Definition *caller, uint32_t level,
                     uint32_t index, uint64_t *ordinal, Error *err) {
    const char *label = index_label(index);
    *ordinal = index;
    if (!label && caller && index < caller->product)
        return true;
    g_autofree char *shown =
        label ? g_strdup_printf("'%.200s'", label) : g_strdup_printf("%u", index);
    if (!caller || !caller->product)
        return error_input(err,
                           "index number %u of the address is %s, but the call before it makes "
                           "no calls, so the address must end there",
                           level + 1, shown);
    bool top = caller->rule == GRAMMAR_START;
    g_autofree char *start = g_strdup_printf(
        "index number %u of the address is %s, but %s%.80s%s", level + 1, shown,
        top ? "" : "rule '", grammar_rule_name(grammar, caller->rule), top ? "" : "'");
    return label ? find_label(grammar, caller, label, start, ordinal, err)
                 : error_input(err, "%s allows only 0 to %" PRIu64, start, caller->product - 1);
}
