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
    FOR_EACH (command, group->commands) {
        if (!g_str_has_prefix((*command)->name, prefix))
            continue;
        if (!titled)
            append_heading(out, group->title);
        titled = true;
        append_entry(out, (*command)->name, (*command)->summary, COMMAND_COLUMN);
    }
}

/* In the order of a client's first cycle. */
static const char *const EVERYDAY[] = {
    "demo",    "serve",   "panel new",     "init",          "subject add", "plan",    "status",
    "capture", "collect", "review export", "review import", "report",      "compare", NULL};

static void append_everyday(GString *out, Arena *arena) {
    Commands all = commands_all(arena);
    append_heading(out, "Everyday commands");
    for (const char *const *name = EVERYDAY; *name; name++)
        FOR_EACH (command, all)
            if (text_equal((*command)->name, *name))
                append_entry(out, *name, (*command)->summary, COMMAND_COLUMN);
    g_string_append_printf(out, "\n`geoloop --help --all` lists all %zu commands.", all.count);
}

void help_overview(const Call *call, const char *prefix) {
    g_autoptr(GString) out =
        g_string_new("geoloop " HELP_PURPOSE ".\n\nUsage: geoloop COMMAND [OPTIONS]\n");
    if (prefix) {
        CommandGroups groups = command_groups(call->arena);
        FOR_EACH (group, groups)
            append_group(out, group, prefix);
    } else {
        append_everyday(out, call->arena);
    }
    g_string_append(out, "\n`geoloop COMMAND --help` gives a command's options and an example, and "
                         "--version the version.\n"
                         "Exit status: " HELP_EXIT_STATUS "\n");
    say_rendered(call, out);
}

const char *help_option_term(const Option *option, Arena *arena) {
    return arena_printf(arena, "--%s%s%s", option->name, option->value ? " " : "",
                        option->value ? option->value : "");
}

const char *help_option_text(const Option *option, Arena *arena) {
    g_autofree char *choices =
        option->choices ? text_list_join(text_list_from(option->choices), ", ") : NULL;
    return arena_printf(arena, "%s%s%s%s", option->help, choices ? ": " : "",
                        choices ? choices : "",
                        option->flags & OPTION_REPEATS ? "; may be repeated" : "");
}

const char *help_usage(const Command *command, Arena *arena) {
    const char *usage = arena_printf(arena, "geoloop %s", command->name);
    for (const Option *option = command->options; option && option->name; option++)
        if (option->flags & OPTION_REQUIRED)
            usage = arena_printf(arena, "%s %s", usage, help_option_term(option, arena));
    return arena_printf(arena, "%s [OPTIONS]%s%s", usage, command->operands ? " " : "",
                        command->operands ? command->operands : "");
}

/* For someone who meets one in an older script. */
static void append_earlier_flags(GString *out, const Command *command, Arena *arena) {
    if (command->earlier)
        append_heading(out, "Earlier names, which still work");
    for (const EarlierFlag *earlier = command->earlier; earlier && earlier->name; earlier++)
        append_entry(out, arena_printf(arena, "--%s", earlier->name),
                     earlier->now ? arena_printf(arena, "is now --%s", earlier->now)
                                  : arena_printf(arena, "may stand before %s", command->operands),
                     OPTION_COLUMN);
}

void help_command(const Call *call) {
    const Command *command = call->command;
    Arena *arena = call->arena;
    g_autoptr(GString) out = g_string_new("");
    g_string_append_printf(out, "Usage: %s\n\n", help_usage(command, arena));
    append_wrapped(out, arena_printf(arena, "%s. %s", command->summary, command->details), 0);
    append_heading(out, "Options");
    Options options = command_options(command, arena);
    FOR_EACH (option, options)
        append_entry(out, help_option_term(*option, arena), help_option_text(*option, arena),
                     OPTION_COLUMN);
    append_earlier_flags(out, command, arena);
    append_heading(out, "Example");
    g_string_append_printf(out, "  geoloop %s\n", command->example);
    say_rendered(call, out);
}
