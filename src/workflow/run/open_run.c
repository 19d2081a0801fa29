#include "workflow/run/open_run.h"

#include "base/text.h"
#include "model/observation_set.h"
#include "model/plan_size.h"
#include "store/amendments.h"
#include "store/journal.h"
#include "store/outside_changes.h"
#include "workflow/run/backlog.h"
#include "workflow/run/open_run_journals.h"

#include <fcntl.h>
#include <sys/stat.h>

void open_run_note_change(OpenRun *open_run, RecordChange change) {
    g_array_append_val(open_run->journals->changes, change);
}

const GArray *open_run_changes(const OpenRun *open_run) {
    return open_run->journals->changes;
}

static FileRange range_of(const Record *record) {
    return (FileRange){record->line.offset, record->line.length};
}

static void check_observation(void *value, Check *check, const void *context) {
    observation_check(value, ((const OpenRun *)context)->panel, check);
}

static void take_observation(const Record *record, Check *check, void *context) {
    OpenRun *open_run = context;
    FileRange range = range_of(record);
    observation_set_add(open_run->attempts, record->value, check);
    g_array_append_val(open_run->journals->observation_ranges, range);
}

static void forget_observations(void *context) {
    OpenRun *open_run = context;
    open_run->generations.observations++;
    open_run_note_change(open_run, (RecordChange){CHANGE_REREAD, AMENDED_OBSERVATIONS});
    observation_set_free(open_run->attempts);
    open_run->attempts = observation_set_new(open_run->panel);
    observation_set_run_context(open_run->attempts)->roster = open_run->roster;
    g_array_set_size(open_run->journals->observation_ranges, 0);
}

static void check_capture(void *value, Check *check, const void *context) {
    capture_check(value, ((const OpenRun *)context)->panel, check);
}

static void take_capture(const Record *record, Check *check, void *context) {
    if (!check->errors)
        captures_add(((OpenRun *)context)->captures, record->value, range_of(record), check);
}

static void forget_captures(void *context) {
    OpenRun *open_run = context;
    open_run->generations.captures++;
    open_run_note_change(open_run, (RecordChange){CHANGE_REREAD, AMENDED_CAPTURES});
    captures_free(open_run->captures);
    open_run->captures = captures_new(open_run->panel);
}

static void take_audit_entry(const Record *record, Check *check, void *context) {
    if (!check->errors)
        audit_add(((OpenRun *)context)->audit, record->value);
}

static void forget_audit(void *context) {
    OpenRun *open_run = context;
    audit_free(open_run->audit);
    open_run->audit = audit_new();
}

static void check_judgement(void *value, Check *check, const void *context G_GNUC_UNUSED) {
    judgement_check(value, check);
}

static void take_judgement(const Record *record, Check *check, void *context) {
    if (!check->errors)
        judgements_add(((OpenRun *)context)->judgements, record->value);
}

static void forget_judgements(void *context) {
    OpenRun *open_run = context;
    judgements_free(open_run->judgements);
    open_run->judgements = judgements_new();
}

static void take_tone(const Record *record, Check *check, void *context) {
    if (!check->errors)
        tone_reviews_add(((OpenRun *)context)->tones, record->value);
}

static void forget_tones(void *context) {
    OpenRun *open_run = context;
    tone_reviews_free(open_run->tones);
    open_run->tones = tone_reviews_new();
}

OpenRun *open_run_new(const Run *run, const Job *job) {
    return open_run_new_on(run, run->panel, job);
}

static OpenRun *new_unread(const Run *run, const Panel *panel, const Job *job) {
    OpenRun *open_run = g_new(OpenRun, 1);
    *open_run =
        (OpenRun){run, panel, job, .backlog = backlog_new(), .journals = g_new(OpenRunJournals, 1)};
    *open_run->journals = (OpenRunJournals){
        {run_path(run, RUN_OBSERVATIONS),
         {observation_shape(panel), check_observation, take_observation, open_run},
         forget_observations},
        {run_path(run, RUN_CAPTURES),
         {&CAPTURE_SHAPE, check_capture, take_capture, open_run},
         forget_captures},
        {run_path(run, RUN_AUDIT),
         {audit_entry_shape(), NULL, take_audit_entry, open_run},
         forget_audit},
        {run_path(run, RUN_JUDGEMENTS),
         {&JUDGEMENT_SHAPE, check_judgement, take_judgement, open_run},
         forget_judgements},
        {run_path(run, RUN_TONES), {&TONE_REVIEW_SHAPE, NULL, take_tone, open_run}, forget_tones},
        g_array_new(FALSE, FALSE, sizeof(FileRange)),
        .changes = g_array_new(FALSE, FALSE, sizeof(RecordChange)),
        .folder = open(run->dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    return open_run;
}

OpenRun *open_run_new_on(const Run *run, const Panel *panel, const Job *job) {
    g_autoptr(OpenRun) open_run = new_unread(run, panel, job);
    return open_run_refresh(open_run) ? g_steal_pointer(&open_run) : NULL;
}

void open_run_free(OpenRun *open_run) {
    if (!open_run)
        return;
    follower_clear(&open_run->journals->observations);
    follower_clear(&open_run->journals->captures);
    follower_clear(&open_run->journals->audit);
    follower_clear(&open_run->journals->judgements);
    judgements_free(open_run->judgements);
    follower_clear(&open_run->journals->tones);
    tone_reviews_free(open_run->tones);
    audit_free(open_run->audit);
    g_array_unref(open_run->journals->observation_ranges);
    g_array_unref(open_run->journals->changes);
    if (open_run->journals->roster_text)
        g_string_free(open_run->journals->roster_text, TRUE);
    fs_close(open_run->journals->folder);
    g_free(open_run->journals);
    backlog_free(open_run->backlog);
    observation_set_free(open_run->attempts);
    captures_free(open_run->captures);
    roster_free(open_run->roster);
    settings_free(open_run->settings);
    g_free(open_run);
}

static bool refresh_roster(OpenRun *open_run) {
    Problems *problems = open_run->job->problems;
    const char *path = run_path(open_run->run, RUN_SUBJECTS);
    g_autoptr(RecordInput) file =
        fs_exists(path) ? amendments_open_corrected(path, open_run->job) : NULL;
    g_autoptr(GString) text = file ? record_input_read_whole(file, problems) : NULL;
    if (!text && fs_exists(path))
        return false;
    GString *known = open_run->journals->roster_text;
    if (open_run->roster && (text && known ? g_string_equal(text, known) : text == known))
        return true;
    Roster *roster = text ? roster_parse(text->str, text->len, path, problems)
                          : roster_of_panel(open_run->panel);
    if (!roster)
        return false;
    roster_free(open_run->roster);
    open_run->roster = roster;
    open_run->journals->roster_text = g_steal_pointer(&text);
    text = known;
    /* What counts as a subject's own site may have changed. */
    follower_invalidate(&open_run->journals->observations);
    return true;
}

static bool refresh_settings(OpenRun *open_run) {
    Problems *problems = open_run->job->problems;
    const char *path = run_path(open_run->run, RUN_SETTINGS);
    g_autoptr(GString) text =
        fs_exists(path) ? fs_read_file(path, JSON_BYTES_MAX, problems) : g_string_new("{}");
    Settings *settings = text ? settings_parse(text->str, text->len, path, problems) : NULL;
    if (!settings)
        return false;
    settings_free(open_run->settings);
    open_run->settings = settings;
    return true;
}

/* The files of a folder that has gone would pass for empty ones, and those of a folder that took
 * its name for the run's own. */
static bool check_in_place(const OpenRun *open_run) {
    struct stat held;
    struct stat named;
    if (stat(open_run->run->dir, &named) == 0 &&
        (fstat(open_run->journals->folder, &held) != 0 ||
         (held.st_dev == named.st_dev && held.st_ino == named.st_ino)))
        return true;
    return run_report_moved(open_run->run, open_run->job->problems);
}

/* Under one lock, so that all the files are of one moment. */
static bool look(OpenRun *open_run) {
    g_autoptr(FolderLock) lock G_GNUC_UNUSED = folder_lock_shared(open_run->run->dir);
    return job_may_go_on(open_run->job) && refresh_roster(open_run) && refresh_settings(open_run) &&
           follower_look(&open_run->journals->observations, open_run->job) &&
           follower_look(&open_run->journals->captures, open_run->job) &&
           follower_look(&open_run->journals->judgements, open_run->job) &&
           follower_look(&open_run->journals->tones, open_run->job) &&
           follower_look(&open_run->journals->audit, open_run->job) && check_in_place(open_run);
}

OpenRun *open_run_unread_twin(const OpenRun *open_run, const Job *job) {
    g_autoptr(OpenRun) twin = new_unread(open_run->run, open_run->panel, job);
    return look(twin) ? g_steal_pointer(&twin) : NULL;
}

bool open_run_refresh(OpenRun *open_run) {
    return look(open_run) && follower_catch_up(&open_run->journals->observations, open_run->job) &&
           follower_catch_up(&open_run->journals->captures, open_run->job) &&
           follower_catch_up(&open_run->journals->judgements, open_run->job) &&
           follower_catch_up(&open_run->journals->tones, open_run->job) &&
           follower_catch_up(&open_run->journals->audit, open_run->job);
}

static bool recover(const Follower *follower, Problems *problems) {
    g_autoptr(Journal) journal = journal_lock(follower->path, problems);
    return journal != NULL;
}

FolderLock *open_run_lock(OpenRun *open_run) {
    Problems *problems = open_run->job->problems;
    g_autoptr(FolderLock) lock =
        check_in_place(open_run) ? folder_lock_exclusive(open_run->run->dir, problems) : NULL;
    bool ready = lock && check_in_place(open_run) && run_settle_panel(open_run->run, problems) &&
                 recover(&open_run->journals->observations, problems) &&
                 recover(&open_run->journals->captures, problems) &&
                 recover(&open_run->journals->judgements, problems) &&
                 recover(&open_run->journals->tones, problems) &&
                 recover(&open_run->journals->audit, problems) &&
                 amendments_finish(open_run->run, open_run->job) && open_run_refresh(open_run);
    return ready ? g_steal_pointer(&lock) : NULL;
}

static bool add_records(Follower *follower, const RecordInput *records, const Job *job) {
    return spool_length(records->lines) == 0 ||
           (follower_admit(follower, records, job) && follower_append(follower, records, job));
}

bool open_run_add_observations(OpenRun *open_run, const RecordInput *records) {
    return add_records(&open_run->journals->observations, records, open_run->job);
}

bool open_run_add_tones(OpenRun *open_run, const RecordInput *records) {
    return add_records(&open_run->journals->tones, records, open_run->job);
}

bool open_run_add_audit(OpenRun *open_run, const RecordInput *records) {
    return add_records(&open_run->journals->audit, records, open_run->job);
}

static void check_new_judgement(const Record *record, Check *check, void *context) {
    const OpenRun *open_run = context;
    const Judgement *judgement = record->value;
    if (check->errors)
        return;
    const CaptureEntry *entry = captures_find(open_run->captures, judgement->capture_id);
    const Capture *capture = entry ? open_run_read_capture(open_run, entry, check->arena) : NULL;
    /* One that was voided while it was being judged is paid for all the same. */
    if (capture)
        judgement_check_quotes(judgement, capture->text, check);
}

bool open_run_add_judgements(OpenRun *open_run, const RecordInput *records) {
    Reader quotes = {&JUDGEMENT_SHAPE, NULL, check_new_judgement, open_run};
    return reader_run(&quotes, records, open_run->job) &&
           add_records(&open_run->journals->judgements, records, open_run->job);
}

bool open_run_add_captures(OpenRun *open_run, const RecordInput *records, EvidenceList evidence) {
    Follower *follower = &open_run->journals->captures;
    if (spool_length(records->lines) == 0)
        return true;
    size_t unknown = captures_count_sources_unknown(open_run->captures);
    if (!follower_admit(follower, records, open_run->job))
        return false;
    g_autoptr(GHashTable) stored = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (item, evidence)
        if (g_hash_table_add(stored, (char *)item->ref) &&
            !evidence_store(open_run->run, item, open_run->job->problems))
            return false;
    /* The format rises first, so that the first release never meets a capture that it cannot read.
     */
    return (captures_count_sources_unknown(open_run->captures) == unknown ||
            run_save_raised_format(open_run->run, open_run->job->problems)) &&
           follower_append(follower, records, open_run->job);
}

size_t open_run_observation_position(const OpenRun *open_run, const char *id) {
    return observation_set_position(open_run->attempts,
                                    observation_set_find(open_run->attempts, id));
}

FileRange *open_run_observation_range(const OpenRun *open_run, size_t position) {
    return &g_array_index(open_run->journals->observation_ranges, FileRange, position);
}

static FileRange *observation_range(const OpenRun *open_run, const char *id) {
    return open_run_observation_range(open_run, open_run_observation_position(open_run, id));
}

static bool publish(const OpenRun *open_run, const char *name, const GString *text) {
    return fs_publish_bytes(run_path(open_run->run, name), FS_REPLACE, text->str, text->len,
                            open_run->job->problems);
}

bool open_run_save_roster(OpenRun *open_run, const Roster *roster, Amendments amendments) {
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_INDENTED);
    roster_write(roster, &writer, NULL);
    g_autoptr(Roster) checked = roster_parse(text->str, text->len, NULL, open_run->job->problems);
    return checked &&
           (amendments.count
                ? amendments_commit(open_run->run, amendments, text->str, open_run->job)
                : publish(open_run, RUN_SUBJECTS, text)) &&
           open_run_refresh(open_run);
}

bool open_run_save_settings(OpenRun *open_run) {
    g_autoptr(GString) text = g_string_new("");
    settings_write(open_run->settings, text);
    g_autoptr(Settings) checked =
        settings_parse(text->str, text->len, NULL, open_run->job->problems);
    if (!checked ||
        !plan_check_size(checked->plan, open_run->panel, RULE_LIMIT, open_run->job->problems))
        return false;
    settings_free(open_run->settings);
    open_run->settings = g_steal_pointer(&checked);
    settings_write(open_run->settings, g_string_truncate(text, 0));
    return publish(open_run, RUN_SETTINGS, text);
}

Micros open_run_began(const OpenRun *open_run) {
    Micros began = INT64_MAX;
    for (size_t i = 0; i < captures_count(open_run->captures); i++)
        began = MIN(began, captures_get(open_run->captures, i)->observed_at);
    for (size_t i = 0; i < observation_set_count(open_run->attempts); i++)
        began = MIN(began, observation_set_get(open_run->attempts, i)->observed_at);
    return began == INT64_MAX ? open_run->run->created_at.at : began;
}

Capture *open_run_read_capture(const OpenRun *open_run, const CaptureEntry *entry, Arena *arena) {
    return follower_read_record(&open_run->journals->captures, entry->range, arena,
                                open_run->job->problems);
}

Observation *open_run_read_observation(const OpenRun *open_run, const ObservationEntry *attempt,
                                       Arena *arena) {
    return follower_read_record(&open_run->journals->observations,
                                *observation_range(open_run, attempt->id), arena,
                                open_run->job->problems);
}

const char *open_run_capture_text(const OpenRun *open_run, const CaptureEntry *entry,
                                  Arena *arena) {
    return follower_read_text(&open_run->journals->captures, entry->range, arena,
                              open_run->job->problems);
}

const char *open_run_observation_text(const OpenRun *open_run, const ObservationEntry *attempt,
                                      Arena *arena) {
    return follower_read_text(&open_run->journals->observations,
                              *observation_range(open_run, attempt->id), arena,
                              open_run->job->problems);
}
