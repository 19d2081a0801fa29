/* Its result is a command line, so this is the one operation that spells out flags. */
#include "base/shell_word.h"
#include "base/text.h"
#include "ops/collect/results.h"
#include "ops/context.h"
#include "ops/input.h"
#include "workflow/collect/collection.h"

typedef struct {
    int64_t hour;
    bool systemd;
    int64_t requests_max;
    const char *program;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, hour, "hour", COUNT_FROM(0, 23),
           "the hour of the day, by this computer's clock (default: every hour for clients, and 9 "
           "for a run)",
           .optional = true),
    MEMBER(Input, systemd, "systemd", &BOOL_SHAPE, "give a systemd timer and its service",
           .optional = true),
    MEMBER(Input, requests_max, "maxRequests", COUNT_FROM(0, INT32_MAX),
           "for a run, the most requests a day", .optional = true),
    MEMBER(Input, program, "program", &PATH_SHAPE, "the program that cron starts",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(ScheduleResult, line, "line", &TEXT_SHAPE, "the line for a crontab"),
    MEMBER(ScheduleResult, service, "service", &TEXT_OR_NULL_SHAPE, "systemd's service",
           .optional = true),
    MEMBER(ScheduleResult, timer, "timer", &TEXT_OR_NULL_SHAPE, "systemd's timer",
           .optional = true),
};
static const Shape RESULT = {OBJECT_OF(ScheduleResult, MEMBERS)};

static bool check_key(const Engine *engine, const Keys *keys, const Job *job, const char *dir) {
    const Adapter *adapter = adapter_named(engine->adapter);
    if (!adapter || !keys_needed(engine, adapter) || keys_has_stored(keys, engine, adapter))
        return true;
    if (engine->key_source)
        return problems_add(
            job->problems, RULE_KEY_MISSING, IN_FILE(dir),
            "The engine %s has no key.\nEnter it with " NAME_OPERATION("engine.key") ".",
            QUOTE(engine->name));
    g_autoptr(Arena) arena = arena_new();
    TextList names = keys_variables(engine, adapter, arena);
    FOR_EACH (name, names)
        if (!keys_file_sets(keys, *name))
            return problems_add(job->problems, RULE_KEY_MISSING, IN_FILE(dir),
                                "The engine %s needs %s, and cron does not see your environment.\n"
                                "Put it in a file, and name that with " NAME_FIELD("envFile") ".",
                                QUOTE(engine->name), *name);
    return true;
}

/* What would fail every morning is refused now. `dir` names it in a problem, and may be NULL. */
static bool check_ready(const OpenRun *open_run, const Keys *keys, const char *dir) {
    g_autoptr(Collection) collection = collection_new(open_run, (Selection){0}, NULL);
    bool ready = collection != NULL;
    FOR_EACH (engine, open_run->settings->engines)
        ready = ready && check_key(engine, keys, open_run->job, dir);
    return ready;
}

static bool has_cadence(const char *dir, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    const Client *client = client_read(dir, arena, ignored);
    return client && client_cadence(client) != CADENCE_NONE;
}

/* A client that cannot be opened now is no reason to leave the others without a schedule. */
static bool check_clients(OpCall *call, TextList clients, const Keys *keys) {
    if (op_given(call, "maxRequests"))
        return op_refuse(call, "maxRequests",
                         "Clients are held to their monthly caps, and not to a number a day.\n"
                         "Set those with " NAME_OPERATION("client.cadence") ".");
    bool any = false;
    FOR_EACH (dir, clients) {
        if (!has_cadence(*dir, call->arena))
            continue;
        any = true;
        g_autoptr(Problems) ignored = problems_new();
        Job quiet = job_with_problems(call->job, ignored);
        g_autoptr(Run) run = run_open(*dir, ignored);
        g_autoptr(OpenRun) open_run = run ? open_run_new(run, &quiet) : NULL;
        if (open_run && open_run->settings->engines.count) {
            open_run->job = call->job;
            check_ready(open_run, keys, *dir);
        }
    }
    if (!any)
        problems_add(call->problems, RULE_LIKELY_SLIP, NOWHERE,
                     "No client here has a cadence, so the schedule has nothing to do yet.\n"
                     "Give each one with " NAME_OPERATION("client.cadence") ".");
    return !problems_errors(call->problems);
}

/* The clients that a schedule for this folder tracks. None where it is for one run, as it is for a
 * client with no cadence. */
static TextList find_clients(const OpCall *call, const char **folder) {
    const char *here = call->dir ? NULL : arena_take(call->arena, run_locate("."));
    *folder = call->dir ? call->dir : here ? here : ".";
    if (client_is_at(*folder) && !has_cadence(*folder, call->arena))
        return (TextList){0};
    return client_dirs_under(*folder, CLIENTS_DEPTH_MAX, call->arena, call->problems);
}

typedef const char *(*Quote)(const char *word, Arena *arena);

/* Cron reads % as a line break. */
static const char *quote_for_cron(const char *word, Arena *arena) {
    GString *quoted = g_string_new(shell_word_of(word, arena));
    g_string_replace(quoted, "%", "'\\%'", 0);
    return arena_take(arena, g_string_free(quoted, FALSE));
}

static const char *quote_for_systemd(const char *word, Arena *arena) {
    g_autoptr(GString) quoted = g_string_new(word);
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    g_string_replace(quoted, "%", "%%", 0);
    g_string_replace(quoted, "$", "$$", 0);
    return arena_printf(arena, "\"%s\"", quoted->str);
}

/* With whole paths, since a scheduled job starts in another folder. */
static const char *command_line(const OpCall *call, const char *dir, bool tracks, Quote quote) {
    const Input *input = call->input;
    Arena *arena = call->arena;
    g_autofree char *found = g_find_program_in_path(input->program);
    const char *line =
        arena_printf(arena, "%s %s --quiet --dir %s",
                     quote(arena_take(arena, fs_real_path(found ? found : input->program)), arena),
                     tracks ? "track --only-due" : "collect",
                     quote(arena_take(arena, fs_real_path(dir)), arena));
    if (call->keys_file)
        line = arena_printf(arena, "%s --env-file %s", line,
                            quote(arena_take(arena, fs_real_path(call->keys_file)), arena));
    if (op_given(call, "maxRequests"))
        line = arena_printf(arena, "%s --max-requests %d", line, (int)input->requests_max);
    return line;
}

static bool write_schedule(OpCall *call, const char *dir, ScheduleResult *result) {
    const Input *input = call->input;
    Arena *arena = call->arena;
    const char *hour = result->tracks && !op_given(call, "hour")
                           ? "*"
                           : arena_printf(arena, "%d", (int)input->hour);
    result->line = arena_printf(arena, "0 %s * * * %s", hour,
                                command_line(call, dir, result->tracks, quote_for_cron));
    if (strchr(result->line, '\n') || strstr(result->line, "\\\\"))
        return op_refuse(call, NULL,
                         "Cron cannot take a path with a line break or two backslashes in a row.\n"
                         "Rename that folder.");
    if (!input->systemd)
        return true;
    result->service = arena_printf(
        arena,
        "[Unit]\nDescription=geoloop: do what is due\n\n[Service]\nType=oneshot\nExecStart=%s\n",
        command_line(call, dir, result->tracks, quote_for_systemd));
    result->timer = arena_printf(
        arena,
        "[Unit]\nDescription=geoloop: do what is due\n\n[Timer]\nOnCalendar=*-*-* %s:00:00\n"
        "Persistent=true\n\n[Install]\nWantedBy=timers.target\n",
        hour);
    return true;
}

static bool run(OpCall *call, const void *input, void *value) {
    (void)input;
    ScheduleResult *result = value;
    const char *folder = NULL;
    TextList clients = find_clients(call, &folder);
    result->tracks = clients.count > 0;
    if (!result->tracks && !op_load_run(call))
        return false;
    if (call->keys_file && fs_is_stdin(call->keys_file))
        return op_refuse(call, NULL, "Cron has no standard input to give.\nName a file of keys.");
    g_autoptr(Keys) keys = keys_load_private(call->keys_file, call->problems);
    if (!keys)
        return false;
    return result->tracks
               ? check_clients(call, clients, keys) && write_schedule(call, folder, result)
               : check_ready(call->open_run, keys, NULL) &&
                     write_schedule(call, call->run->dir, result);
}

const Operation OPERATION_SCHEDULE = {
    "schedule",
    "Print the cron line or systemd timer that keeps it running",
    "For a folder of clients, or a client with a cadence, it tracks every hour. For a run, it "
    "collects every day until the plan is done. It changes nothing: you add the line yourself.",
    .input = &INPUT,
    .defaults = &(const Input){.hour = 9, .program = "geoloop"},
    .result = &RESULT,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .is_local = true,
    .run = run,
};
