#include "workflow/run/open_run.h"

#include "base/text.h"
#include "store/follower.h"
#include "store/journal.h"
#include "workflow/run/backlog.h"

struct StudyJournals {
    Follower observations;
    Follower captures;
    Follower audit;
    GArray *observation_ranges; /* of FileRange, one for each attempt */
    GString *roster_text;       /* as last read; NULL when there is no file */
};

static FileRange range_of(const Record *record) {
    return (FileRange){record->line.offset, record->line.length};
}

static void check_observation(void *value, Check *check, const void *context) {
    observation_check(value, ((const Study *)context)->panel, check);
}

static void take_observation(const Record *record, Check *check, void *context) {
    Study *study = context;
    FileRange range = range_of(record);
    attempts_add(study->attempts, record->value, check);
    g_array_append_val(study->journals->observation_ranges, range);
}

static void forget_observations(void *context) {
    Study *study = context;
    study->readings.observations++;
    attempts_free(study->attempts);
    study->attempts = attempts_new(study->panel);
    attempts_standing(study->attempts)->roster = study->roster;
    g_array_set_size(study->journals->observation_ranges, 0);
}

static void check_capture(void *value, Check *check, const void *context) {
    capture_check(value, ((const Study *)context)->panel, check);
}

static void take_capture(const Record *record, Check *check, void *context) {
    if (!check->errors)
        captures_add(((Study *)context)->captures, record->value, range_of(record), check);
}

static void forget_captures(void *context) {
    Study *study = context;
    study->readings.captures++;
    captures_free(study->captures);
    study->captures = captures_new(study->panel);
}

static void take_audit_entry(const Record *record, Check *check, void *context) {
    if (!check->errors)
        audit_add(((Study *)context)->audit, record->value);
}

static void forget_audit(void *context) {
    Study *study = context;
    audit_free(study->audit);
    study->audit = audit_new();
}

Study *study_open(const Run *run, const Job *job) {
    return study_open_on(run, run->panel, job);
}

Study *study_open_on(const Run *run, const Panel *panel, const Job *job) {
    g_autoptr(Study) study = g_new(Study, 1);
    *study =
        (Study){run, panel, job, .backlog = backlog_new(), .journals = g_new(StudyJournals, 1)};
    *study->journals =
        (StudyJournals){{run_path(run, RUN_OBSERVATIONS),
                         {observation_shape(panel), check_observation, take_observation, study},
                         forget_observations},
                        {run_path(run, RUN_CAPTURES),
                         {&CAPTURE_SHAPE, check_capture, take_capture, study},
                         forget_captures},
                        {run_path(run, RUN_AUDIT),
                         {&AUDIT_ENTRY_SHAPE, NULL, take_audit_entry, study},
                         forget_audit},
                        g_array_new(FALSE, FALSE, sizeof(FileRange))};
    return study_refresh(study) ? g_steal_pointer(&study) : NULL;
}

void study_free(Study *study) {
    if (!study)
        return;
    follower_clear(&study->journals->observations);
    follower_clear(&study->journals->captures);
    follower_clear(&study->journals->audit);
    audit_free(study->audit);
    g_array_unref(study->journals->observation_ranges);
    if (study->journals->roster_text)
        g_string_free(study->journals->roster_text, TRUE);
    g_free(study->journals);
    backlog_free(study->backlog);
    attempts_free(study->attempts);
    captures_free(study->captures);
    roster_free(study->roster);
    settings_free(study->settings);
    g_free(study);
}

static bool refresh_roster(Study *study) {
    Problems *problems = study->job->problems;
    const char *path = run_path(study->run, RUN_SUBJECTS);
    g_autoptr(Source) file = fs_exists(path) ? amendments_open_corrected(path, study->job) : NULL;
    g_autoptr(GString) text = file ? source_read_whole(file, problems) : NULL;
    if (!text && fs_exists(path))
        return false;
    GString *known = study->journals->roster_text;
    if (study->roster && (text && known ? g_string_equal(text, known) : text == known))
        return true;
    Roster *roster =
        text ? roster_parse(text->str, text->len, path, problems) : roster_of_panel(study->panel);
    if (!roster)
        return false;
    roster_free(study->roster);
    study->roster = roster;
    study->journals->roster_text = g_steal_pointer(&text);
    text = known;
    /* What counts as a subject's own site may have changed. */
    study_distrust(study);
    return true;
}

static bool refresh_settings(Study *study) {
    Problems *problems = study->job->problems;
    const char *path = run_path(study->run, RUN_SETTINGS);
    g_autoptr(GString) text =
        fs_exists(path) ? fs_read_file(path, JSON_BYTES_MAX, problems) : g_string_new("{}");
    Settings *settings = text ? settings_parse(text->str, text->len, path, problems) : NULL;
    if (!settings)
        return false;
    settings_free(study->settings);
    study->settings = settings;
    return true;
}

/* Under one lock, so that all the files are of one moment. */
static bool look(Study *study) {
    g_autoptr(FolderLock) lock G_GNUC_UNUSED = folder_lock_shared(study->run->dir);
    return refresh_roster(study) && refresh_settings(study) &&
           follower_look(&study->journals->observations, study->job) &&
           follower_look(&study->journals->captures, study->job) &&
           follower_look(&study->journals->audit, study->job);
}

bool study_refresh(Study *study) {
    return look(study) && follower_catch_up(&study->journals->observations, study->job) &&
           follower_catch_up(&study->journals->captures, study->job) &&
           follower_catch_up(&study->journals->audit, study->job);
}

void study_distrust(Study *study) {
    follower_distrust(&study->journals->observations);
}

size_t study_count_recorded(const Study *study) {
    return study->journals->observation_ranges->len;
}

static bool recover(const Follower *follower, Problems *problems) {
    g_autoptr(Journal) journal = journal_lock(follower->path, problems);
    return journal != NULL;
}

FolderLock *study_lock(Study *study) {
    Problems *problems = study->job->problems;
    g_autoptr(FolderLock) lock = folder_lock_exclusive(study->run->dir, problems);
    bool ready = lock && recover(&study->journals->observations, problems) &&
                 recover(&study->journals->captures, problems) &&
                 recover(&study->journals->audit, problems) &&
                 amendments_finish(study->run, study->job) && study_refresh(study);
    return ready ? g_steal_pointer(&lock) : NULL;
}

static bool add_records(Follower *follower, const Source *records, const Job *job) {
    return spool_length(records->lines) == 0 ||
           (follower_admit(follower, records, job) && follower_append(follower, records, job));
}

bool study_add_observations(Study *study, const Source *records) {
    return add_records(&study->journals->observations, records, study->job);
}

bool study_add_audit(Study *study, const Source *records) {
    return add_records(&study->journals->audit, records, study->job);
}

bool study_add_captures(Study *study, const Source *records, EvidenceList evidence) {
    Follower *follower = &study->journals->captures;
    if (spool_length(records->lines) == 0)
        return true;
    if (!follower_admit(follower, records, study->job))
        return false;
    g_autoptr(GHashTable) stored = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (item, evidence)
        if (g_hash_table_add(stored, (char *)item->ref) &&
            !evidence_store(study->run, item, study->job->problems))
            return false;
    return follower_append(follower, records, study->job);
}

static bool publish(const Study *study, const char *name, const GString *text) {
    return fs_publish_bytes(run_path(study->run, name), FS_REPLACE, text->str, text->len,
                            study->job->problems);
}

bool study_save_roster(Study *study, const Roster *roster, Amendments amendments) {
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_INDENTED);
    roster_write(roster, &writer, NULL);
    g_autoptr(Roster) checked = roster_parse(text->str, text->len, NULL, study->job->problems);
    return checked &&
           (amendments.count ? amendments_commit(study->run, amendments, text->str, study->job)
                             : publish(study, RUN_SUBJECTS, text)) &&
           study_refresh(study);
}

bool study_save_settings(Study *study) {
    g_autoptr(GString) text = g_string_new("");
    settings_write(study->settings, text);
    g_autoptr(Settings) checked = settings_parse(text->str, text->len, NULL, study->job->problems);
    if (!checked)
        return false;
    settings_free(study->settings);
    study->settings = g_steal_pointer(&checked);
    settings_write(study->settings, g_string_truncate(text, 0));
    return publish(study, RUN_SETTINGS, text);
}

Micros study_began(const Study *study) {
    Micros began = INT64_MAX;
    for (size_t i = 0; i < captures_count(study->captures); i++)
        began = MIN(began, captures_get(study->captures, i)->observed_at);
    for (size_t i = 0; i < attempts_count(study->attempts); i++)
        began = MIN(began, attempts_get(study->attempts, i)->observed_at);
    return began == INT64_MAX ? study->run->created_at.at : began;
}

static FileRange observation_range(const Study *study, const Attempt *attempt) {
    return g_array_index(study->journals->observation_ranges, FileRange,
                         attempts_position(study->attempts, attempt));
}

Capture *study_read_capture(const Study *study, const CaptureEntry *entry, Arena *arena) {
    return follower_read_record(&study->journals->captures, entry->range, arena,
                                study->job->problems);
}

Observation *study_read_observation(const Study *study, const Attempt *attempt, Arena *arena) {
    return follower_read_record(&study->journals->observations, observation_range(study, attempt),
                                arena, study->job->problems);
}

const char *study_capture_text(const Study *study, const CaptureEntry *entry, Arena *arena) {
    return follower_read_text(&study->journals->captures, entry->range, arena,
                              study->job->problems);
}

const char *study_observation_text(const Study *study, const Attempt *attempt, Arena *arena) {
    return follower_read_text(&study->journals->observations, observation_range(study, attempt),
                              arena, study->job->problems);
}
