#include "cli/help.h"

#include "cli/output.h"

enum { PAGE_WIDTH = 96, COMMAND_COLUMN = 21, OPTION_COLUMN = 26 };

/* Fills lines from `column` on, and ends the last. */
static void append_wrapped(GString *out, const char *text, size_t column) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t used = column;
    for (char **word = words; *word; word++) {
        if (used > column && used + 1 + text_width(*word) > PAGE_WIDTH) {
            g_string_append_printf(out, "\n%*s", (int)column, "");
            used = column;
        }
        g_string_append_printf(out, "%s%s", used > column ? " " : "", *word);
        used += (used > column) + text_width(*word);
    }
    g_string_append_c(out, '\n');
}

static void append_entry(GString *out, const char *term, const char *text, size_t column) {
    if (strlen(term) + 4 > column)
        g_string_append_printf(out, "  %s\n%*s", term, (int)column, "");
    else
        g_string_append_printf(out, "  %-*s", (int)column - 2, term);
    append_wrapped(out, text, column);
}

static void append_heading(GString *out, const char *title) {
    bool colour = output_medium() == MEDIUM_COLOUR_TERMINAL;
    g_string_append_printf(out, colour ? "\n\033[1m%s\033[0m\n" : "\n%s\n", title);
}

static void append_group(GString *out, const CommandGroup *group, const char *prefix) {
    bool titled = false;
    for (const Command *const *command = group->commands; *command; command++) {
        if (!g_str_has_prefix((*command)->name, prefix))
            continue;
        if (!titled)
            append_heading(out, group->title);
        titled = true;
        append_entry(out, (*command)->name, (*command)->summary, COMMAND_COLUMN);
    }
}

void help_overview(const Call *call, const char *family) {
    g_autofree char *prefix = family ? g_strconcat(family, " ", NULL) : g_strdup("");
    g_autoptr(GString) out = g_string_new(
        "geoloop measures whether AI answer engines mention, recommend, cite and rank a brand.\n\n"
        "Usage: geoloop COMMAND [OPTIONS]\n");
    for (const CommandGroup *group = COMMAND_GROUPS; group->title; group++)
        append_group(out, group, prefix);
    g_string_append(out, "\n`geoloop COMMAND --help` gives a command's options and an example, and "
                         "--version the version.\n"
                         "Exit status: 0 done; 1 refused, with nothing written; 2 wrong usage; "
                         "3 the machine or a service failed.\n");
    say_rendered(call, out);
}

static void append_options(GString *out, const Option *options, Arena *arena) {
    for (const Option *option = options; option && option->name; option++) {
        g_autoptr(GString) text = g_string_new(option->help);
        if (option->choices)
            g_string_append_printf(
                text, ": %s",
                arena_take(arena, text_list_join(text_list_from(option->choices), ", ")));
        if (option->flags & OPTION_REPEATS)
            g_string_append(text, "; may be repeated");
        append_entry(out,
                     arena_printf(arena, "--%s%s%s", option->name, option->value ? " " : "",
                                  option->value ? option->value : ""),
                     text->str, OPTION_COLUMN);
    }
}

void help_command(const Call *call) {
    const Command *command = call->command;
    g_autoptr(GString) out = g_string_new("");
    g_string_append_printf(out, "Usage: geoloop %s", command->name);
    for (const Option *option = command->options; option && option->name; option++)
        if (option->flags & OPTION_REQUIRED)
            g_string_append_printf(out, " --%s %s", option->name, option->value);
    g_string_append_printf(out, " [OPTIONS]%s%s\n\n", command->operands ? " " : "",
                           command->operands ? command->operands : "");
    append_wrapped(out, arena_printf(call->arena, "%s. %s", command->summary, command->details), 0);
    append_heading(out, "Options");
    append_options(out, command->options, call->arena);
    append_options(out, COMMON_OPTIONS, call->arena);
    append_heading(out, "Example");
    g_string_append_printf(out, "  geoloop %s\n", command->example);
    say_rendered(call, out);
}
