/* Commits a correction, and brings the open run level with it by the shortest way. */
#include "base/text.h"
#include "workflow/run/open_run_journals.h"
#include "workflow/run/preparation.h"

/* Where the line after an observation starts, unless there is other white space. */
static int64_t end_of(const OpenRun *open_run, size_t position) {
    FileRange range = *open_run_observation_range(open_run, position);
    return range.offset + (int64_t)range.length + 1;
}

/* Whether the amendments do nothing but retract the journal's last observations, in order, and
 * those are plain lines with no blank one among them. */
static bool are_last_retracted(const OpenRun *open_run, Amendments amendments) {
    size_t count = observation_set_count(open_run->attempts);
    if (!amendments.count || amendments.count >= count)
        return false;
    size_t position = count - amendments.count;
    FOR_EACH (amendment, amendments) {
        FileRange range = *open_run_observation_range(open_run, position);
        if (amendment->journal != AMENDED_OBSERVATIONS || amendment->new_record ||
            !text_equal(amendment->record_id,
                        observation_set_get(open_run->attempts, position)->id) ||
            range.offset != end_of(open_run, position - 1))
            return false;
        position++;
    }
    return end_of(open_run, count - 1) == follower_length(&open_run->journals->observations);
}

/* Unless it sets `is_cut`, nothing has changed. */
static bool cut_last(OpenRun *open_run, Amendments amendments, bool *is_cut) {
    OpenRunJournals *journals = open_run->journals;
    size_t kept = observation_set_count(open_run->attempts) - amendments.count;
    int64_t length = end_of(open_run, kept - 1);
    follower_let_go(&journals->observations);
    if (!retraction_commit(open_run->run, amendments, length, is_cut, open_run->job))
        return false;
    if (!*is_cut)
        return follower_resume(&journals->observations, 0, open_run->job);
    if (!observation_set_cut(open_run->attempts, kept))
        return true;
    g_array_set_size(journals->observation_ranges, (guint)kept);
    open_run->generations.observations++;
    for (size_t position = kept + amendments.count; position-- > kept;)
        open_run_note_change(open_run,
                             (RecordChange){CHANGE_DROPPED, AMENDED_OBSERVATIONS, position});
    return follower_resume(&journals->observations, amendments.count, open_run->job);
}

static RecordChange change_of(const OpenRun *open_run, const Amendment *amendment) {
    const char *id = amendment->record_id;
    return (RecordChange){
        amendment->new_record ? CHANGE_REPLACED : CHANGE_DROPPED, amendment->journal,
        amendment->journal == AMENDED_CAPTURES ? captures_find(open_run->captures, id)->position
                                               : open_run_observation_position(open_run, id)};
}

static bool take_labels(OpenRun *open_run, const Amendment *amendment) {
    if (amendment->journal != AMENDED_OBSERVATIONS || !amendment->new_record)
        return false;
    g_autoptr(Arena) arena = arena_new();
    Check check = {.arena = arena, .now = open_run->job->now};
    Observation *observation =
        shape_read_file(observation_shape(open_run->panel), amendment->new_record,
                        strlen(amendment->new_record), &check);
    if (!observation || check.errors)
        return false;
    observation_check(observation, open_run->panel, &check);
    return !check.errors &&
           observation_set_relabel(open_run->attempts, change_of(open_run, amendment).position,
                                   observation);
}

static void note_new_line(OpenRun *open_run, const Amendment *amendment) {
    RecordChange change = change_of(open_run, amendment);
    FileRange *range = open_run_observation_range(open_run, change.position);
    int64_t growth = (int64_t)strlen(amendment->new_record) - (int64_t)range->length;
    range->length = strlen(amendment->new_record);
    for (size_t i = change.position + 1; i < observation_set_count(open_run->attempts); i++)
        open_run_observation_range(open_run, i)->offset += growth;
    open_run_note_change(open_run, change);
}

static int64_t *offsets_of(const OpenRun *open_run, Amendments amendments, Arena *arena) {
    int64_t *offsets = ARENA_NEW(arena, int64_t, amendments.count);
    FOR_EACH (amendment, amendments) {
        size_t position = change_of(open_run, amendment).position;
        offsets[amendment - amendments.items] =
            amendment->journal == AMENDED_CAPTURES
                ? captures_get(open_run->captures, position)->range.offset
                : open_run_observation_range(open_run, position)->offset;
    }
    return offsets;
}

bool open_run_may_amend(OpenRun *open_run, Amendments amendments) {
    g_autoptr(Arena) arena = arena_new();
    JournalEdits edits =
        amendments_edits(amendments, offsets_of(open_run, amendments, arena), arena);
    return !amendments.count || preparation_check(open_run, &edits);
}

static int compare_last_first(const void *left, const void *right) {
    return ORDER(((const RecordChange *)right)->position, ((const RecordChange *)left)->position);
}

/* The changes go from the end, so that none moves the record of the next. */
static bool take_prepared(OpenRun *open_run, Amendments amendments) {
    g_autofree RecordChange *changes = g_new(RecordChange, amendments.count);
    for (size_t i = 0; i < amendments.count; i++)
        changes[i] = change_of(open_run, &amendments.items[i]);
    if (!preparation_hand_over(open_run))
        return false;
    qsort(changes, amendments.count, sizeof *changes, compare_last_first);
    for (size_t i = 0; i < amendments.count; i++)
        open_run_note_change(open_run, changes[i]);
    return true;
}

/* Where it takes nothing in, the next refresh finds another file, and reads it from its start. */
static bool amend_lines(OpenRun *open_run, Amendments amendments) {
    g_autoptr(Arena) arena = arena_new();
    bool is_exact = false;
    if (!open_run_may_amend(open_run, amendments) ||
        !amendments_commit_at(open_run->run, amendments, offsets_of(open_run, amendments, arena),
                              preparation_copies(open_run), &is_exact, open_run->job))
        return false;
    if (!is_exact || take_prepared(open_run, amendments))
        return true;
    FOR_EACH (amendment, amendments)
        if (!take_labels(open_run, amendment))
            return true;
    if (!follower_resume(&open_run->journals->observations, 0, open_run->job))
        return false;
    FOR_EACH (amendment, amendments)
        note_new_line(open_run, amendment);
    return true;
}

bool open_run_amend(OpenRun *open_run, Amendments amendments) {
    bool is_cut = false;
    return (!are_last_retracted(open_run, amendments) || cut_last(open_run, amendments, &is_cut)) &&
           (is_cut || amend_lines(open_run, amendments)) && open_run_refresh(open_run);
}
