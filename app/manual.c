// Run by the build: prints the manual page, or bash's completion, from the program's own tables.
#include <string.h>

#include "app/help.h"
#include "app/window/controls/keys.h"
#include "core/scene/builtin.h"

static void print_roff(const char *text) {
    (void)fputs("\\&", stdout);
    for (; *text; text++)
        (void)(*text == '\\' ? printf("\\e") : *text == '-' ? printf("\\-") : putchar(*text));
}

static void print_item(const char *term, const char *meaning) {
    (void)fputs(".TP\n\\fB", stdout);
    print_roff(term);
    (void)fputs("\\fR\n", stdout);
    print_roff(meaning);
    (void)putchar('\n');
}

static void print_option(const OptionRow *row) {
    char letter[] = {'-', row->letter, ',', ' ', '\0'};
    g_autofree char *term =
        g_strconcat(row->letter ? letter : "", "--", row->name, " ", row->value, NULL);
    g_autofree char *help = help_of_option(row);
    print_item(term, help);
    const char *before = "[";
    for (const Command *command = COMMANDS; command->name; command++) {
        if (row->commands & command->flag) {
            (void)printf("%s%s", before, command->name);
            before = ", ";
        }
    }
    (void)puts("]");
}

static void print_page(void) {
    (void)puts(".TH THICKET 1 \"\" \"Thicket " THICKET_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
               ".SH NAME\nthicket \\- " HELP_SUMMARY "\n.SH SYNOPSIS");
    for (const Command *command = COMMANDS; command->name; command++) {
        g_autofree char *term = g_strdup_printf("thicket %s %s", command->name, command->usage);
        print_item(term, command->help);
    }
    (void)puts(".SH OPTIONS\nThe commands that take an option follow it in brackets.");
    for (const OptionRow *row = OPTION_ROWS; row->name; row++)
        print_option(row);
    (void)puts(".SH SCENES\n" HELP_SCENE);
    for (const Builtin *scene = BUILTIN_SCENES; scene->name; scene++)
        print_item(scene->name, scene->summary);
    (void)puts(".SH KEYS\nKeys go by position, and are named as on a US keyboard.");
    for (const KeyHelp *key = KEY_HELP; key->keys; key++)
        print_item(key->keys, key->help);
    (void)puts(
        ".SH EXIT STATUS\n" HELP_STATUS "\n.SH SEE ALSO\n"
        "The full manual is installed in share/doc/thicket, and the built\\-in scenes' files "
        "in share/thicket.");
}

static void print_builtin_names(const Builtin *list) {
    for (; list->name; list++)
        (void)printf("%s ", list->name);
}

static void print_value_completion(const OptionRow *row) {
    (void)printf("        --%s", row->name);
    if (row->letter)
        (void)printf(" | -%c", row->letter);
    (void)fputs(") _thicket_offer '", stdout);
    for (const char *const *name = row->names; name && *name; name++)
        (void)printf("%s ", *name);
    if (strcmp(row->name, "path") == 0)
        print_builtin_names(BUILTIN_PATHS);
    bool is_path = strcmp(row->value, "FILE") == 0 || strcmp(row->value, "DIR") == 0;
    (void)printf("'%s; return ;;\n", is_path ? " -f" : "");
}

static void print_command_completion(const Command *command) {
    (void)printf("    %s)\n        case $3 in\n", command->name);
    for (const OptionRow *row = OPTION_ROWS; row->name; row++)
        if (row->commands & command->flag && row->value)
            print_value_completion(row);
    (void)fputs("        esac\n        if [[ $word == -* ]]; then _thicket_offer '", stdout);
    for (const OptionRow *row = OPTION_ROWS; row->name; row++)
        if (row->commands & command->flag)
            (void)printf("--%s ", row->name);
    (void)fputs("'\n        else _thicket_offer '", stdout);
    if (strstr(command->usage, "SCENE"))
        print_builtin_names(BUILTIN_SCENES);
    (void)printf("'%s; fi ;;\n", command->most_operands > 0 ? " -f" : "");
}

static void print_completion(void) {
    (void)fputs("# bash completion for thicket\n"
                "_thicket_offer() {\n"
                "    mapfile -t COMPREPLY < <(compgen -W \"$1\" \"${@:2}\" -- \"$word\")\n"
                "}\n"
                "_thicket() {\n"
                "    local word=$2\n"
                "    if ((COMP_CWORD == 1)); then _thicket_offer '",
                stdout);
    for (const Command *command = COMMANDS; command->name; command++)
        (void)printf("%s ", command->name);
    (void)puts("--help --version'; return; fi\n    case ${COMP_WORDS[1]} in");
    for (const Command *command = COMMANDS; command->name; command++)
        print_command_completion(command);
    (void)puts("    esac\n}\ncomplete -o filenames -F _thicket thicket");
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "completion") == 0)
        print_completion();
    else
        print_page();
    return fflush(stdout) != 0;
}
