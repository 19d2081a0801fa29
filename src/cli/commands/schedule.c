#include "cli/args.h"
#include "cli/context.h"
#include "cli/key_options.h"
#include "cli/output.h"
#include "workflow/collect/collection.h"

/* For cron, which starts in another folder and reads % as a line break. */
static void append_path(GString *line, const Call *call, const char *flag, const char *path) {
    g_autofree char *real = fs_real_path(path);
    g_autoptr(GString) word = g_string_new(shell_word(call, real));
    g_string_replace(word, "%", "'\\%'", 0);
    g_string_append_printf(line, "%s %s", flag, word->str);
}

static bool check_key(Call *call, const Engine *engine, const Keys *keys) {
    const Adapter *adapter = adapter_named(engine->adapter);
    if (!adapter || !keys_needed(engine, adapter))
        return true;
    TextList names = keys_variables(engine, adapter, call->arena);
    FOR_EACH (name, names)
        if (!keys_file_sets(keys, *name))
            return problems_add(call->problems, RULE_KEY_MISSING, NOWHERE,
                                "The engine %s needs %s, and cron does not see your environment.\n"
                                "Put it in a file, and name that with --env-file.",
                                QUOTE(engine->name), *name);
    return true;
}

/* What would fail every morning is refused now. */
static bool check_ready(Call *call) {
    if (fs_is_stdin(args_text_or(call, "env-file", "")))
        return args_refuse(call, "Cron has no standard input to give.\nName a file of keys. ");
    g_autoptr(Keys) keys = key_options_load(call);
    g_autoptr(Collection) collection =
        keys ? collection_new(call->open_run, (Selection){0}, NULL) : NULL;
    bool ready = collection != NULL;
    FOR_EACH (engine, call->open_run->settings->engines)
        ready = ready && check_key(call, engine, keys);
    return ready;
}

static void run(Call *call) {
    int64_t hour = 9;
    int64_t most = -1;
    if (!args_number(call, "hour", 0, 23, &hour) ||
        !args_number(call, "max-requests", 0, INT32_MAX, &most) || !context_load_run(call) ||
        !check_ready(call))
        return;
    g_autofree char *program = g_find_program_in_path(call->program);
    g_autoptr(GString) line = g_string_new("");
    append_path(line, call, arena_printf(call->arena, "0 %d * * *", (int)hour),
                program ? program : call->program);
    append_path(line, call, " collect --quiet --dir", call->run->dir);
    if (args_has(call, "env-file"))
        append_path(line, call, " --env-file", args_text(call, "env-file"));
    if (most >= 0)
        g_string_append_printf(line, " --max-requests %d", (int)most);
    if (strchr(line->str, '\n') || strstr(line->str, "\\\\")) {
        args_refuse(call, "Cron cannot take a path with a line break or two backslashes in a row.\n"
                          "Rename that folder. ");
        return;
    }
    json_put_text(&call->result, "line", line->str);
    say(call,
        "# Add the next line with `crontab -e`. It collects what is due each day, and is silent "
        "unless something is wrong.\n%s\n",
        line->str);
}

const Command COMMAND_SCHEDULE = {
    "schedule",
    "Print the cron line that collects every day",
    "It changes nothing: you add the line yourself. Once the plan is done, it sends no request.",
    "schedule --env-file ~/geoloop.env --hour 7",
    .options =
        OPTIONS({"hour", "N", "the hour of the day, by this computer's clock (default: 9)"},
                {"max-requests", "N", "the most requests a day"}, ENV_FILE_OPTION, DIR_OPTION),
    .run = run,
};
