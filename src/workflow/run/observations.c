#include "workflow/run/observations.h"

#include "base/text.h"
#include "store/amendments.h"
#include "store/journal.h"
#include "store/record_ranges.h"
#include "store/run.h"
#include "workflow/run/import_check.h"

typedef struct {
    const Panel *panel;
    ObservationSet *attempts;
    Import *import;
    const RecordInput *log;
    RecordRanges *logged; /* of the log's records, or NULL */
    Spool *accepted;
    ImportCheck *of_run; /* NULL unless the log is a run's own */
    const AttemptWatcher *watcher;
} Gate;

static void check_observation(void *value, Check *check, const void *context) {
    observation_check(value, ((const Gate *)context)->panel, check);
}

static void take_held(const Record *record, Check *check, void *context) {
    Gate *gate = context;
    size_t count = observation_set_count(gate->attempts);
    observation_set_add(gate->attempts, record->value, check);
    if (observation_set_count(gate->attempts) == count)
        return;
    if (gate->watcher)
        gate->watcher->note(record, gate->watcher->context);
    if (gate->logged)
        record_ranges_add(gate->logged, (FileRange){record->line.offset, record->line.length});
}

static bool read_through(Gate *gate, const RecordInput *source,
                         void (*take)(const Record *, Check *, void *), const Job *job) {
    Reader reader = {observation_shape(gate->panel), check_observation, take, gate};
    return source && reader_run(&reader, source, job);
}

ObservationSet *observations_load(TextList paths, const Panel *panel, const Job *job) {
    g_autoptr(ObservationSet) attempts = observation_set_new(panel);
    bool sound = true;
    FOR_EACH (path, paths) {
        g_autoptr(RecordInput) source = record_input_open_input(*path, job->problems);
        sound &= read_through(&(Gate){panel, attempts}, source, take_held, job);
    }
    return sound ? g_steal_pointer(&attempts) : NULL;
}

ObservationSet *observations_read(const RecordInput *source, const Panel *panel,
                                  const AttemptWatcher *watcher, const Job *job) {
    g_autoptr(ObservationSet) attempts = observation_set_new(panel);
    bool sound = read_through(&(Gate){panel, attempts, .watcher = watcher}, source, take_held, job);
    return sound ? g_steal_pointer(&attempts) : NULL;
}

bool observations_check(const RecordInput *source, const Panel *panel, const Job *job) {
    g_autoptr(ObservationSet) attempts = observations_read(source, panel, NULL, job);
    return attempts != NULL;
}

static bool same_json(const char *a, size_t a_length, const char *b, size_t b_length) {
    if (a_length == b_length && memcmp(a, b, a_length) == 0)
        return true;
    const size_t flags = JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL;
    g_autoptr(json_t) left = json_loadb(a, a_length, flags, NULL);
    g_autoptr(json_t) right = json_loadb(b, b_length, flags, NULL);
    return json_equal(left, right);
}

static bool is_logged_unchanged(const Gate *gate, const Record *record, Check *check) {
    const Observation *observation = record->value;
    const ObservationEntry *held = observation_set_find(gate->attempts, observation->id);
    size_t position = held ? observation_set_position(gate->attempts, held) : SIZE_MAX;
    if (position >= record_ranges_count(gate->logged))
        return false;
    FileRange range = record_ranges_get(gate->logged, position);
    const char *text = record_input_read_text(gate->log, range, check->arena, check->problems);
    return text && same_json(text, range.length, record->line.text, record->line.length);
}

/* The record as it was written, less the layout of an indented one. */
static void accept_line(Spool *accepted, Line line, Check *check) {
    if (memchr(line.text, RECORD_INNER_BREAK, line.length)) {
        char *packed = arena_alloc(check->arena, line.length);
        size_t length = 0;
        bool quoted = false;
        for (size_t i = 0; i < line.length; i++) {
            char c = line.text[i];
            if (quoted || !g_ascii_isspace(c))
                packed[length++] = c;
            if (c == '\\')
                packed[length++] = line.text[++i];
            quoted ^= c == '"';
        }
        line = (Line){packed, length};
    }
    spool_add(accepted, line.text, line.length, check->problems);
    spool_add(accepted, "\n", 1, check->problems);
}

static void take_new(const Record *record, Check *check, void *context) {
    Gate *gate = context;
    if (gate->logged && !check->errors && is_logged_unchanged(gate, record, check)) {
        gate->import->skipped++;
        return;
    }
    observation_set_add(gate->attempts, record->value, check);
    gate->import->imported++;
    if (gate->of_run && !check->errors)
        import_check_record(gate->of_run, record, check);
    if (!check->errors)
        accept_line(gate->accepted, record->line, check);
}

/* A run's own journal takes no record made for another panel, whatever --panel says, and its other
 * journals take no observation at all. */
static bool prepare_run(const char *log, const Panel *panel, Run **opened, const Job *job) {
    g_autofree char *dir = run_locate(log);
    const char *name = dir ? run_journal_named(dir, log) : NULL;
    if (!name)
        return true;
    if (!text_equal(name, RUN_OBSERVATIONS))
        return problems_add(job->problems, RULE_USAGE, IN_FILE(log),
                            "This is the run's %s, which holds no observations.\n"
                            "Import into its " RUN_OBSERVATIONS
                            ", or name the run with " NAME_FIELD("dir") ".",
                            name);
    const Run *run = *opened = run_open(dir, job->problems);
    return run && panel_check_same(panel, run->panel, run_path(run, RUN_PANEL), job->problems) &&
           amendments_finish(run, job);
}

/* The lock needs the folder, and a refused import must not leave even that behind. */
static bool make_folder_if_sound(const char *log, const RecordInput *input, const Panel *panel,
                                 const Job *job) {
    g_autofree char *folder = g_path_get_dirname(log);
    g_autoptr(Problems) ignored = problems_new();
    if (fs_is_folder(folder) ||
        observations_check(input, panel, &(Job){ignored, job->now, job->threads}))
        return fs_make_folder(folder, job->problems);
    return observations_check(input, panel, job);
}

bool observations_import(const char *log, const RecordInput *input, const Panel *panel,
                         Import *import, const Job *job) {
    g_autoptr(Run) run = NULL;
    if (!prepare_run(log, panel, &run, job) || !make_folder_if_sound(log, input, panel, job))
        return false;
    g_autoptr(Journal) journal = journal_lock(log, job->problems);
    g_autoptr(RecordInput) held = journal ? record_input_open_journal(log, job->problems) : NULL;
    if (!held)
        return false;
    g_autoptr(ObservationSet) attempts = observation_set_new(panel);
    g_autoptr(Spool) accepted = spool_new();
    g_autoptr(RecordRanges) logged = import->skip_existing ? record_ranges_new() : NULL;
    g_autoptr(ImportCheck) of_run = run ? import_check_new(run, job) : NULL;
    Gate gate = {panel, attempts, import, held, logged, accepted, of_run};
    size_t errors = problems_errors(job->problems);
    bool sound = read_through(&gate, held, take_held, job);
    sound &= read_through(&gate, input, take_new, job);
    import->total = observation_set_count(attempts);
    return sound && problems_errors(job->problems) == errors &&
           journal_append(journal, accepted, job->problems);
}
