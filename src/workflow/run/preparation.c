#include "workflow/run/preparation.h"

#include "workflow/run/backlog.h"
#include "workflow/run/open_run_journals.h"

/* One may go to waiting for another correction, and one to a review of an answer being voided. */
enum { ROUNDS_MAX = 3 };

#define SWAP(Type, a, b)    \
    do {                    \
        Type swapped = (a); \
        (a) = (b);          \
        (b) = swapped;      \
    } while (false)

/* What is prepared for one set of edits. */
typedef struct {
    Run *run;      /* shared, since the open run may be closed meanwhile */
    guint changes; /* how many the open run had seen */
    EditedCopy *copies[AMENDED_JOURNALS];
    OpenRun *twin; /* reads the copies; NULL where no record is dropped */
} Prepared;

struct Preparation {
    Prepared *wanted;
    Prepared *latest;
    bool serves; /* `latest`, at the last check */
    unsigned rounds;
};

static void prepared_free(Prepared *prepared) {
    if (!prepared)
        return;
    open_run_free(prepared->twin);
    for (AmendedJournal journal = 0; journal < AMENDED_JOURNALS; journal++)
        edited_copy_free(prepared->copies[journal]);
    run_free(prepared->run);
    g_free(prepared);
}

Preparation *preparation_new(void) {
    return g_new0(Preparation, 1);
}

void preparation_free(Preparation *preparation) {
    prepared_free(preparation->wanted);
    prepared_free(preparation->latest);
    g_free(preparation);
}

bool preparation_is_wanted(const Preparation *preparation) {
    return preparation->wanted != NULL;
}

static bool drops_any(const JournalEdits *edits) {
    for (AmendedJournal journal = 0; journal < AMENDED_JOURNALS; journal++)
        FOR_EACH (edit, edits->of[journal])
            if (!edit->new_line)
                return true;
    return false;
}

/* NULL where nothing can be prepared. */
static Prepared *begin(const OpenRun *open_run, const JournalEdits *edits) {
    g_autoptr(Problems) ignored = problems_new();
    const Job quiet = job_with_problems(open_run->job, ignored);
    Prepared *prepared = g_new(Prepared, 1);
    *prepared = (Prepared){run_share(open_run->run), open_run_changes(open_run)->len};
    bool is_begun = !drops_any(edits) || (prepared->twin = open_run_unread_twin(open_run, &quiet));
    for (AmendedJournal journal = 0; is_begun && journal < AMENDED_JOURNALS; journal++) {
        if (!edits->of[journal].count)
            continue;
        const char *path = run_path(open_run->run, run_amended_file(journal));
        prepared->copies[journal] = edited_copy_begin(path, edits->of[journal]);
        is_begun = prepared->copies[journal] != NULL;
    }
    if (!is_begun)
        g_clear_pointer(&prepared, prepared_free);
    return prepared;
}

static bool read_journal(Follower *follower, const EditedCopy *copy, const Job *job) {
    if (!copy)
        return follower_catch_up(follower, job);
    struct stat status;
    RecordInput *lines = edited_copy_read(copy, &status);
    return lines && follower_read_copy(follower, lines, status, job);
}

static bool read_twin(OpenRun *twin, EditedCopy *const *copies, const Job *job) {
    twin->job = job;
    return read_journal(&twin->journals->observations, copies[AMENDED_OBSERVATIONS], job) &&
           read_journal(&twin->journals->captures, copies[AMENDED_CAPTURES], job) &&
           backlog_of(twin);
}

/* The last attempt meets any fault again, and tells of it. */
void preparation_make(Preparation *preparation, const Job *job) {
    g_autoptr(Problems) ignored = problems_new();
    const Job quiet = job_with_problems(job, ignored);
    prepared_free(preparation->latest);
    Prepared *prepared = preparation->latest = g_steal_pointer(&preparation->wanted);
    bool is_written = true;
    for (AmendedJournal journal = 0; is_written && journal < AMENDED_JOURNALS; journal++)
        is_written =
            !prepared->copies[journal] || edited_copy_write(prepared->copies[journal], &quiet);
    if (!is_written || (prepared->twin && !read_twin(prepared->twin, prepared->copies, &quiet)))
        g_clear_pointer(&preparation->latest, prepared_free);
    preparation->rounds++;
}

/* An open run notes a change for anything but an append, and for new subjects too. */
static bool serves(const Prepared *prepared, const OpenRun *open_run, const JournalEdits *edits) {
    if (!prepared || prepared->run != open_run->run ||
        prepared->changes != open_run_changes(open_run)->len)
        return false;
    for (AmendedJournal journal = 0; journal < AMENDED_JOURNALS; journal++)
        if ((prepared->copies[journal] || edits->of[journal].count) &&
            !edited_copy_serves(prepared->copies[journal], edits->of[journal]))
            return false;
    return true;
}

bool preparation_check(OpenRun *open_run, const JournalEdits *edits) {
    Preparation *preparation = open_run->preparation;
    if (!preparation)
        return true;
    preparation->serves = serves(preparation->latest, open_run, edits);
    if (!preparation->serves && !preparation->wanted && preparation->rounds < ROUNDS_MAX)
        preparation->wanted = begin(open_run, edits);
    if (preparation->wanted)
        return problems_add(open_run->job->problems, RULE_INTERRUPTED, NOWHERE,
                            "The correction is not prepared yet.\nTry again.");
    /* The caller may write now, and so no later check may send it back. */
    preparation->rounds = ROUNDS_MAX;
    return true;
}

static Prepared *in_use(const OpenRun *open_run) {
    const Preparation *preparation = open_run->preparation;
    return preparation && preparation->serves ? preparation->latest : NULL;
}

EditedCopy *const *preparation_copies(const OpenRun *open_run) {
    return in_use(open_run) ? in_use(open_run)->copies : NULL;
}

/* The subjects go along, since the attempts point into them. */
bool preparation_hand_over(OpenRun *open_run) {
    OpenRun *twin = in_use(open_run) ? in_use(open_run)->twin : NULL;
    if (!twin)
        return false;
    SWAP(Roster *, open_run->roster, twin->roster);
    SWAP(GString *, open_run->journals->roster_text, twin->journals->roster_text);
    SWAP(ObservationSet *, open_run->attempts, twin->attempts);
    SWAP(GArray *, open_run->journals->observation_ranges, twin->journals->observation_ranges);
    SWAP(Captures *, open_run->captures, twin->captures);
    SWAP(Backlog *, open_run->backlog, twin->backlog);
    follower_swap(&open_run->journals->observations, &twin->journals->observations);
    follower_swap(&open_run->journals->captures, &twin->journals->captures);
    open_run->generations.observations++;
    open_run->generations.captures++;
    open_run->backlog->generations = open_run->generations;
    return true;
}
