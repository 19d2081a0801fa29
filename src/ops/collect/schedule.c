/* Its result is a command line, so this is the one operation that spells out flags. */
#include "base/shell_word.h"
#include "base/text.h"
#include "ops/collect/results.h"
#include "ops/input.h"
#include "workflow/collect/collection.h"

typedef struct {
    int64_t hour;
    int64_t requests_max;
    const char *program;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, hour, "hour", COUNT_FROM(0, 23),
           "the hour of the day, by this computer's clock (default: 9)", .optional = true),
    MEMBER(Input, requests_max, "maxRequests", COUNT_FROM(0, INT32_MAX), "the most requests a day",
           .optional = true),
    MEMBER(Input, program, "program", &PATH_SHAPE, "the program that cron starts",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(ScheduleResult, line, "line", &TEXT_SHAPE, "the line for a crontab")};
static const Shape RESULT = {OBJECT_OF(ScheduleResult, MEMBERS)};

/* For cron, which starts in another folder and reads % as a line break. */
static void append_path(GString *line, const char *lead, const char *path, Arena *arena) {
    g_autofree char *real = fs_real_path(path);
    g_autoptr(GString) word = g_string_new(shell_word_of(real, arena));
    g_string_replace(word, "%", "'\\%'", 0);
    g_string_append_printf(line, "%s %s", lead, word->str);
}

static bool check_key(const OpCall *call, const Engine *engine, const Keys *keys) {
    const Adapter *adapter = adapter_named(engine->adapter);
    if (!adapter || !keys_needed(engine, adapter))
        return true;
    TextList names = keys_variables(engine, adapter, call->arena);
    FOR_EACH (name, names)
        if (!keys_file_sets(keys, *name))
            return problems_add(call->problems, RULE_KEY_MISSING, NOWHERE,
                                "The engine %s needs %s, and cron does not see your environment.\n"
                                "Put it in a file, and name that with " NAME_FIELD("envFile") ".",
                                QUOTE(engine->name), *name);
    return true;
}

/* What would fail every morning is refused now. */
static bool check_ready(OpCall *call) {
    if (call->keys_file && fs_is_stdin(call->keys_file))
        return op_refuse(call, NULL, "Cron has no standard input to give.\nName a file of keys.");
    g_autoptr(Keys) keys = keys_load_private(call->keys_file, call->problems);
    g_autoptr(Collection) collection =
        keys ? collection_new(call->open_run, (Selection){0}, NULL) : NULL;
    bool ready = collection != NULL;
    FOR_EACH (engine, call->open_run->settings->engines)
        ready = ready && check_key(call, engine, keys);
    return ready;
}

static bool run(OpCall *call, const void *value, void *result) {
    const Input *input = value;
    if (!check_ready(call))
        return false;
    g_autofree char *program = g_find_program_in_path(input->program);
    g_autoptr(GString) line = g_string_new("");
    append_path(line, arena_printf(call->arena, "0 %d * * *", (int)input->hour),
                program ? program : input->program, call->arena);
    append_path(line, " collect --quiet --dir", call->run->dir, call->arena);
    if (call->keys_file)
        append_path(line, " --env-file", call->keys_file, call->arena);
    if (op_given(call, "maxRequests"))
        g_string_append_printf(line, " --max-requests %d", (int)input->requests_max);
    if (strchr(line->str, '\n') || strstr(line->str, "\\\\"))
        return op_refuse(call, NULL,
                         "Cron cannot take a path with a line break or two backslashes in a row.\n"
                         "Rename that folder.");
    *(ScheduleResult *)result = (ScheduleResult){arena_strdup(call->arena, line->str)};
    return true;
}

const Operation OPERATION_SCHEDULE = {
    "schedule",
    "Print the cron line that collects every day",
    "It changes nothing: you add the line yourself. Once the plan is done, it sends no request.",
    .input = &INPUT,
    .defaults = &(const Input){.hour = 9, .program = "geoloop"},
    .result = &RESULT,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .is_local = true,
    .run = run,
};
