#include <errno.h>
#include <jansson.h>
#include <string.h>
#include <unistd.h>

#include "app/help.h"
#include "app/options/option_parser.h"
#include "app/report.h"
#include "core/scene/builtin.h"

static const Command *find_command(const char *name, Error *err) {
    Suggestion suggestion = {.word = span_of(name)};
    for (const Command *command = COMMANDS; command->name; command++) {
        if (strcmp(command->name, name) == 0)
            return command;
        suggestion_offer(&suggestion, command->name);
    }
    if (!suggestion.name && (builtin_find(BUILTIN_SCENES, name) || access(name, F_OK) == 0))
        error_input(err, "a command comes before the scene, as in: thicket view %s", name);
    else
        error_input(err, "unknown command '%s'%s", name,
                    suggestion.name ? suggestion.hint : "; 'thicket --help' lists the commands");
    return NULL;
}

static bool check_operands(const Command *command, const Options *options, Error *err) {
    if (options->operand_count < command->least_operands)
        return error_input(err, "a file is missing; usage: thicket %s %s", command->name,
                           command->usage);
    if (options->operand_count > command->most_operands)
        return error_input(err, "unexpected argument '%s'; usage: thicket %s %s",
                           options->operands[command->most_operands], command->name,
                           command->usage);
    return true;
}

static int run_command(int argc, char **argv, Error *err) {
    const Command *command = find_command(argv[0], err);
    Job job = {0};
    bool parsed = command && options_parse(&job.options, command->flag, argc, argv, err);
    if (parsed && job.options.help)
        help_print_command(stdout, command);
    else if (parsed && check_operands(command, &job.options, err))
        job.interrupt = interrupt_watch(err);
    if (job.interrupt)
        command->run(&job, err);
    context_destroy(job.context);
    scene_destroy(job.scene);
    guard_finish(&job.guard);
    options_finish(&job.options);
    return job.status;
}

static int run(int argc, char **argv, Error *err) {
    if (argc < 2) {
        help_print_overview(stderr);
        return ERROR_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0) {
        (void)puts("thicket " THICKET_VERSION);
        return STATUS_DONE;
    }
    if (span_find(span_of(argv[1]), (const char *[]){"--help", "-h", "help", NULL}) < 0)
        return run_command(argc - 1, argv + 1, err);
    if (argc > 2)
        return run_command(2, (char *[]){argv[2], "--help", NULL}, err);
    help_print_overview(stdout);
    return STATUS_DONE;
}

int main(int argc, char **argv) {
    // A closed pipe or a file size limit is then a failed write like any other.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    // Whole lines, so that the messages of several workers do not mix.
    (void)setvbuf(stderr, NULL, _IOLBF, 0);
    json_set_alloc_funcs(g_malloc, g_free); // as with GLib, small allocations do not fail

    Error err = {0};
    int status = run(argc, argv, &err);
    if (err.kind == ERROR_NONE && (fflush(stdout) != 0 || ferror(stdout)))
        error_machine(&err, "cannot write to standard output: %s", strerror(errno));
    if (err.kind == ERROR_NONE)
        return status;
    report_error(&err);
    return (int)err.kind;
}
