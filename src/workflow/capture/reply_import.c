#include "workflow/capture/reply_import.h"

#include "base/encoding.h"
#include "base/text.h"
#include "sources/serp/reply_file.h"
#include "sources/serp/reply_query.h"
#include "workflow/capture/reply_files.h"
#include "workflow/client/history.h"
#include "workflow/review/review.h"

#include <stdlib.h>

#define READING "Reading replies"

enum { REPLIES_MAX = 100000 };

/* One for each ImportedReply, at the same position. */
typedef struct {
    const char *text; /* NULL once it is known that it will not be filed */
    ReplyQuery query;
    const Prompt *prompt;
    const char *remedy;
    Filing filing;
    size_t follow_up; /* the position, from 1, of the reply that brought its Overview */
} Candidate;

typedef struct {
    OpenRun *open_run;
    ReplyImport *import;
    Arena *arena;
    const QuestionFinder *finder;
    LIST_OF(Candidate) candidates;
    const char *file;
    const char *whole; /* that file's bytes, where they are UTF-8 */
    size_t bytes_read;
} Importer;

static void leave_out(Importer *importer, size_t position, const Problems *found) {
    const Problem *problem = problems_get(found, 0);
    ImportedReply *reply = &importer->import->replies.items[position];
    Candidate *candidate = &importer->candidates.items[position];
    reply->fate = REPLY_LEFT_OUT;
    reply->reason =
        arena_strdup(importer->arena, message_word(problem->what, NULL, importer->arena));
    /* The remedies for one reply name fields that an import does not have. */
    bool is_general = !message_first_field(problem->remedy, importer->arena);
    candidate->remedy = arena_strdup(
        importer->arena, is_general ? problem->remedy : "File it by itself, under its question.");
    candidate->text = NULL;
}

static bool refuse_lacking(const char *lacking, const ReplyQuery *query, Check *check) {
    return check_report(
        check, RULE_CAPTURE_INCOMPLETE, NULL,
        "It names no %s%s%s.\nTo file it by itself, you would have to state its %s.", lacking,
        query->error ? ", and says " : "", query->error ? QUOTE(query->error) : "", lacking);
}

static bool match(const Importer *importer, const char *text, Candidate *candidate, Check *check) {
    const ReplyQuery *query = &candidate->query;
    if (!reply_query_read(text, &candidate->query, check))
        return false;
    /* Filed as a failure, it would keep out the finished reply, which has the same id. */
    if (query->is_unfinished)
        return check_report(check, RULE_CAPTURE_INCOMPLETE, NULL,
                            "The search had not finished.\nFetch its reply again.");
    if (!query->words)
        return query->fetches || refuse_lacking("question", query, check);
    candidate->prompt = question_finder_match(importer->finder, query, check);
    return candidate->prompt != NULL;
}

static bool take_reply(const SavedReply *saved, void *context) {
    Importer *importer = context;
    Arena *arena = importer->arena;
    const Job *job = importer->open_run->job;
    if (importer->candidates.count == REPLIES_MAX)
        return problems_add(job->problems, RULE_LIMIT, IN_FILE(importer->file),
                            "There are more than %s replies.\nFile them in parts.",
                            NUMBER(REPLIES_MAX));
    *LIST_ADD(arena, importer->import->replies) =
        (ImportedReply){importer->file, (int64_t)saved->line, (int64_t)saved->task};
    Candidate *candidate = LIST_ADD(arena, importer->candidates);
    g_autoptr(Problems) found = problems_new();
    bool is_whole_file = !saved->line && !saved->task && importer->whole;
    if (match(importer, saved->text, candidate, &(Check){found, .arena = arena}))
        candidate->text = arena_strdup(arena, is_whole_file ? importer->whole : saved->text);
    else
        leave_out(importer, importer->candidates.count - 1, found);
    return job_may_go_on(job);
}

static bool read_upload(Importer *importer, Upload file) {
    importer->file = file.name ? file.name : "The upload";
    importer->bytes_read += file.length;
    if (importer->bytes_read > REPLY_IMPORT_BYTES_MAX)
        return problems_add(importer->open_run->job->problems, RULE_LIMIT, IN_FILE(importer->file),
                            "With this file the replies take more than %d MiB.\n"
                            "File them in parts.",
                            REPLY_IMPORT_BYTES_MAX >> 20);
    g_autoptr(GString) text = encoding_decode(file.bytes, file.length);
    /* A NUL, which a crash can leave in a file, would hide all the replies after it. */
    for (size_t i = 0; i < text->len; i++)
        text->str[i] = (char)(text->str[i] ? text->str[i] : '\x01');
    importer->whole = strlen(file.bytes) == file.length ? file.bytes : NULL;
    size_t before = importer->candidates.count;
    return reply_file_each(text->str, take_reply, importer) &&
           (importer->candidates.count > before || take_reply(&(SavedReply){text->str}, importer));
}

static bool read_files(Importer *importer) {
    ReplyImport *import = importer->import;
    const Job *job = importer->open_run->job;
    TextList files = {0};
    FOR_EACH (path, import->paths)
        if (!reply_files_list(*path, &files, &import->other_files, importer->arena, job->problems))
            return false;
    for (size_t i = 0; i < files.count; i++) {
        g_autoptr(GString) bytes =
            fs_read_file(files.items[i], REPLY_IMPORT_BYTES_MAX, job->problems);
        if (!bytes ||
            !read_upload(importer,
                         (Upload){fs_display_name(files.items[i]), bytes->str, bytes->len}) ||
            !job_advance(job, READING, i + 1, files.count))
            return false;
    }
    FOR_EACH (upload, import->uploads)
        if (!read_upload(importer, *upload))
            return false;
    return true;
}

/* SerpApi sends a late Overview in a second reply, which names only the first one's token. */
static void pair_follow_ups(Importer *importer) {
    g_autoptr(GHashTable) by_token = g_hash_table_new(g_str_hash, g_str_equal);
    Candidate *all = importer->candidates.items;
    for (size_t i = 0; i < importer->candidates.count; i++)
        if (all[i].text && all[i].query.fetches &&
            (!all[i].query.error || !g_hash_table_contains(by_token, all[i].query.fetches)))
            g_hash_table_insert(by_token, (char *)all[i].query.fetches, GSIZE_TO_POINTER(i + 1));
    FOR_EACH (candidate, importer->candidates)
        if (candidate->prompt && candidate->query.token)
            candidate->follow_up =
                GPOINTER_TO_SIZE(g_hash_table_lookup(by_token, candidate->query.token));
}

static bool read_capture(const Importer *importer, const Keys *keys, Candidate *candidate,
                         Check *check) {
    Capture *capture = &candidate->filing.capture;
    const Candidate *follow_up =
        candidate->follow_up ? &importer->candidates.items[candidate->follow_up - 1] : NULL;
    const char *second = follow_up ? follow_up->text : NULL;
    Reply replies[] = {{candidate->text, strlen(candidate->text), candidate->prompt},
                       {second, second ? strlen(second) : 0, candidate->prompt}};
    if (!submission_read_replies(candidate->query.adapter, keys, replies, second ? 2 : 1,
                                 &candidate->filing, check))
        return false;
    capture->prompt_id = candidate->prompt->id;
    /* Where the search was filed without its Overview, this is a retry under the Overview's id. */
    const CaptureEntry *held = captures_find_request(importer->open_run->captures, capture->source);
    if (follow_up && held && held->outcome == OUTCOME_UNAVAILABLE &&
        capture->outcome == OUTCOME_ANSWERED)
        capture->source.request_id = follow_up->query.search_id;
    if (!capture->conditions.surface || !capture->observed_at.text)
        return refuse_lacking(capture->observed_at.text ? "surface" : "time", &candidate->query,
                              check);
    const char *flaw = filing_find_flaw(capture, importer->open_run->panel, check->arena);
    return !flaw ||
           check_report(check, RULE_CAPTURE_UNREADABLE, NULL, "%s\nAsk the question again.", flaw);
}

static bool read_captures(Importer *importer) {
    const Job *job = importer->open_run->job;
    g_autoptr(Keys) keys = keys_load(NULL, job->problems);
    for (size_t i = 0; i < importer->candidates.count; i++) {
        Candidate *candidate = &importer->candidates.items[i];
        g_autoptr(Problems) found = problems_new();
        if (candidate->prompt &&
            !read_capture(importer, keys, candidate, &(Check){found, .arena = importer->arena}))
            leave_out(importer, i, found);
        if (!job_advance(job, READING, i + 1, importer->candidates.count))
            return false;
    }
    return true;
}

static bool is_filing(const Candidate *candidate) {
    return candidate->text && candidate->prompt;
}

/* Marks those that `open_run`, which is any cycle, has or has voided. */
static bool mark_held(const Importer *importer, const OpenRun *open_run) {
    g_autoptr(Interner) known = interner_new();
    if (!filing_note_voided(open_run, known))
        return false;
    for (size_t i = 0; i < captures_count(open_run->captures); i++)
        interner_add(known, captures_get(open_run->captures, i)->evidence, NULL);
    for (size_t i = 0; i < importer->candidates.count; i++) {
        const Filing *filing = &importer->candidates.items[i].filing;
        const char *id = filing->capture.source.request_id;
        if (is_filing(&importer->candidates.items[i]) &&
            (interner_find(known, id ? id : filing->evidence.items[0].ref) != NOT_INTERNED ||
             (id && captures_find_request(open_run->captures, filing->capture.source))))
            importer->import->replies.items[i].fate = REPLY_HELD;
    }
    return true;
}

/* A folder that a script keeps adding to would otherwise bring last month's replies again. */
static bool mark_held_elsewhere(const Importer *importer) {
    const Job *job = importer->open_run->job;
    g_autoptr(History) history = history_of_run_whole(importer->open_run->run, job);
    for (size_t i = 0; history && i < history->cycles.count; i++) {
        if (i == history->position)
            continue;
        g_autoptr(Problems) found = problems_new();
        Job quiet = job_with_problems(job, found);
        const Run *run = history_open(history, &history->cycles.items[i], found);
        g_autoptr(OpenRun) other = run ? open_run_new(run, &quiet) : NULL;
        if (other && mark_held(importer, other))
            continue;
        if (!problems_pass_failures(job->problems, found))
            return false;
        problems_add(job->problems, RULE_CYCLE_LEFT_OUT, NOWHERE,
                     "The cycle %s cannot be read, so a reply that it has may be filed here too.\n"
                     "Pass over earlier replies with " NAME_FIELD("since") ".",
                     QUOTE(history->cycles.items[i].name));
    }
    return history != NULL;
}

static void choose_new(Importer *importer) {
    ReplyImport *import = importer->import;
    g_autoptr(Interner) seen = interner_new();
    for (size_t i = 0; i < importer->candidates.count; i++) {
        const Candidate *candidate = &importer->candidates.items[i];
        const Capture *capture = &candidate->filing.capture;
        ImportedReply *reply = &import->replies.items[i];
        if (!is_filing(candidate))
            continue;
        const char *id = capture->source.request_id;
        bool is_first = false;
        interner_add(seen, id ? id : candidate->filing.evidence.items[0].ref, &is_first);
        reply->prompt_id = capture->prompt_id;
        if (!is_first)
            reply->fate = REPLY_HELD;
        else if (reply->fate == REPLY_NEW && capture->observed_at.at < import->since)
            reply->fate = REPLY_TOO_EARLY;
        else if (reply->fate == REPLY_NEW)
            *LIST_ADD(importer->arena, import->filed) = candidate->filing;
    }
    if (import->filed.count)
        qsort(import->filed.items, import->filed.count, sizeof(Filing), filing_compare_times);
}

/* A follow-up shares the fate of the first search that it belongs to. */
static void settle_follow_ups(Importer *importer) {
    ImportedReply *replies = importer->import->replies.items;
    for (size_t i = 0; i < importer->candidates.count; i++) {
        size_t second = importer->candidates.items[i].follow_up;
        if (second && replies[i].prompt_id && !replies[second - 1].prompt_id) {
            replies[second - 1].fate = replies[i].fate;
            replies[second - 1].prompt_id = replies[i].prompt_id;
        }
    }
    for (size_t i = 0; i < importer->candidates.count; i++) {
        if (replies[i].prompt_id || replies[i].fate == REPLY_LEFT_OUT)
            continue;
        replies[i].fate = REPLY_LEFT_OUT;
        replies[i].reason = "It is a late Overview, which names no question, and completes no "
                            "search that is filed with it.";
        importer->candidates.items[i].remedy = "File it together with its search's own reply.";
    }
}

static bool report(const Importer *importer) {
    ReplyImport *import = importer->import;
    Problems *problems = importer->open_run->job->problems;
    for (size_t i = 0; i < import->replies.count; i++) {
        const ImportedReply *reply = &import->replies.items[i];
        import->counts[reply->fate]++;
        if (reply->fate == REPLY_LEFT_OUT)
            problems_add(problems, RULE_REPLY_SKIPPED, (Place){reply->file, (size_t)reply->line},
                         "%s is left out. %s\n%s",
                         reply->task
                             ? arena_printf(importer->arena, "Task %s", NUMBER((size_t)reply->task))
                             : "This",
                         reply->reason, importer->candidates.items[i].remedy);
    }
    return import->counts[REPLY_LEFT_OUT] < import->replies.count ||
           problems_add(problems, RULE_CAPTURE_UNREADABLE, AT_FIELD("files"),
                        "%s\nGive the JSON that SerpApi or DataForSEO sent for this run's "
                        "questions, asked word for word.",
                        import->replies.count ? "No reply can be filed."
                                              : "No file there ends in .json, .jsonl or .ndjson.");
}

bool reply_import_file(OpenRun *open_run, ReplyImport *import, Arena *arena) {
    g_autoptr(QuestionFinder) finder = question_finder_new(open_run->panel);
    Importer importer = {open_run, import, arena, finder};
    if (!read_files(&importer))
        return false;
    pair_follow_ups(&importer);
    if (!read_captures(&importer) || !mark_held_elsewhere(&importer))
        return false;
    g_autoptr(FolderLock) lock = import->is_dry_run ? NULL : open_run_lock(open_run);
    if ((!lock && !import->is_dry_run) || !mark_held(&importer, open_run))
        return false;
    choose_new(&importer);
    settle_follow_ups(&importer);
    return report(&importer) &&
           (import->is_dry_run ||
            (review_settle_failures(open_run) && filing_commit(open_run, import->filed, arena)));
}
