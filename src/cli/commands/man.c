/* The man page, from the same tables as the help. */
#include "cli/help.h"
#include "cli/output.h"

/* `request` is a line of roff, and `text` the plain line that follows it. */
static void put(GString *out, const char *request, const char *text) {
    g_string_append_printf(out, "%s\n\\&", request);
    while (*text) {
        gunichar character = text_next(&text);
        if (character == '-')
            g_string_append(out, "\\-");
        else if (character >= 0x80)
            g_string_append_printf(out, "\\[u%04X]", character);
        else if (strchr("\\'`~^", (int)character))
            g_string_append_printf(out, "\\N'%u'", character);
        else
            g_string_append_c(out, (char)character);
    }
    g_string_append_c(out, '\n');
}

static void put_options(GString *out, const Option *options, Arena *arena) {
    for (const Option *option = options; option && option->name; option++) {
        put(out, ".TP\n.B", help_option_term(option, arena));
        put(out, ".ft R", help_option_text(option, arena));
    }
}

static void put_command(GString *out, const Command *command, Arena *arena) {
    put(out, ".SS", help_usage(command, arena));
    put(out, ".PP", arena_printf(arena, "%s. %s", command->summary, command->details));
    put_options(out, command->options, arena);
    put(out, ".PP\nExample:", arena_printf(arena, "geoloop %s", command->example));
}

static void run(Call *call) {
    g_autoptr(GString) out =
        g_string_new(".TH GEOLOOP 1 \"\" \"geoloop " GEOLOOP_VERSION "\"\n.nh\n.ad l\n"
                     ".SH NAME\ngeoloop \\- " HELP_PURPOSE "\n");
    put(out, ".SH SYNOPSIS", "geoloop COMMAND [OPTIONS]");
    put(out, ".SH DESCRIPTION",
        "A run is one cycle of measurement in one folder of plain files. `geoloop demo` shows the "
        "whole loop on invented data, and `geoloop status` always names a run's next step. Every "
        "command takes these options:");
    put_options(out, COMMON_OPTIONS, call->arena);
    CommandGroups groups = command_groups(call->arena);
    FOR_EACH (group, groups) {
        put(out, ".SH", arena_take(call->arena, g_ascii_strup(group->title, -1)));
        FOR_EACH (command, group->commands)
            put_command(out, *command, call->arena);
    }
    put(out, ".SH EXIT STATUS", HELP_EXIT_STATUS);
    put(out, ".SH ENVIRONMENT",
        "NO_COLOR turns colour off, TMPDIR holds temporary files, and SSL_CERT_FILE and "
        "https_proxy apply to collection. `geoloop engine list` names the variable of each "
        "engine's key.");
    put(out, ".SH SEE ALSO", "The manual, installed under share/doc/geoloop.");
    say_product(call, out);
}

const Command COMMAND_MAN = {
    "man",
    "Print the man page",
    "It is in roff. An installed geoloop already has it, as `man geoloop`.",
    "man",
    .run = run,
};
