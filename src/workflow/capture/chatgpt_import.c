#include "workflow/capture/chatgpt_import.h"

#include "base/os/digest.h"
#include "base/text.h"
#include "workflow/capture/chatgpt_files.h"

#include <stdlib.h>

enum { OPENING_LETTERS = 400 };

typedef struct {
    OpenRun *open_run;
    ChatgptImport *import;
    Arena *arena;
    Filings found;
    Interner *passed_over; /* request ids, and sessions that have their answer */
    GHashTable *pasted;    /* the opening of each pasted answer, and how many have it */
} ImportFilter;

/* The first letters of an answer's prose, which a paste and the export share although their links
 * and markers differ. */
static const char *opening_of(const Capture *capture, Arena *arena) {
    g_autoptr(GString) opening = g_string_new(capture->prompt_id);
    size_t end = opening->len + OPENING_LETTERS;
    int depth = 0;
    for (const char *at = capture->text; *at && opening->len < end;) {
        gunichar character = text_next(&at);
        depth += character == '(' || character == '[';
        depth -= depth > 0 && (character == ')' || character == ']');
        if (depth == 0 && g_unichar_isalpha(character))
            g_string_append_unichar(opening, character);
    }
    return arena_strdup(arena, opening->str);
}

static size_t *pasted_count(ImportFilter *filter, const Capture *capture) {
    const char *opening = opening_of(capture, filter->arena);
    if (!g_hash_table_contains(filter->pasted, opening))
        g_hash_table_insert(filter->pasted, (char *)opening, ARENA_NEW(filter->arena, size_t, 1));
    return g_hash_table_lookup(filter->pasted, opening);
}

static bool note_pastes(ImportFilter *filter) {
    const Captures *captures = filter->open_run->captures;
    g_autoptr(Arena) scratch = arena_new();
    for (size_t i = 0; i < captures_count(captures); i++) {
        const CaptureEntry *entry = captures_get(captures, i);
        if (entry->has_request_id || entry->outcome != OUTCOME_ANSWERED ||
            !text_equal(entry->surface, SURFACE_CHATGPT))
            continue;
        const Capture *capture = open_run_read_capture(filter->open_run, entry, scratch);
        if (!capture)
            return false;
        ++*pasted_count(filter, capture);
        arena_reset(scratch);
    }
    return true;
}

static bool is_first_sight(ImportFilter *filter, const char *key) {
    bool is_new = false;
    interner_add(filter->passed_over, key, &is_new);
    return is_new;
}

static bool is_held(ImportFilter *filter, const Capture *capture) {
    const Captures *captures = filter->open_run->captures;
    if (capture->source.request_id && (captures_find_request(captures, capture->source) ||
                                       !is_first_sight(filter, capture->source.request_id)))
        return true;
    if (capture->outcome != OUTCOME_ANSWERED)
        return false;
    size_t *pasted = pasted_count(filter, capture);
    if (*pasted)
        return (*pasted)-- > 0;
    return captures_valid_in_session(captures, capture->session_id, capture->prompt_id) ||
           !is_first_sight(filter, arena_printf(filter->arena, "%s %s", capture->session_id,
                                                capture->prompt_id));
}

static bool take_answer(const ExportedAnswer *answer, void *context) {
    ImportFilter *filter = context;
    Arena *arena = filter->arena;
    Filing *filing = LIST_ADD(arena, filter->found);
    filing->capture = *(Capture *)shape_copy(&CAPTURE_SHAPE, &answer->capture, arena);
    /* A digest, since a conversation's own id is a link into a private account. */
    filing->capture.session_id =
        arena_printf(arena, "s-%.16s", digest_of_text(answer->conversation_id).hex);
    StatedConditions stated = filter->import->stated;
    if (filing->capture.conditions.context == CONTEXT_EXISTING_CONVERSATION)
        stated.context = NULL;
    stated_conditions_apply(&stated, &filing->capture);
    *LIST_ADD(arena, filing->evidence) =
        evidence_of(arena_strdup(arena, answer->evidence), strlen(answer->evidence), "json", arena);
    return true;
}

bool chatgpt_import_file(OpenRun *open_run, ChatgptImport *import, Arena *arena) {
    g_autoptr(Interner) passed_over = interner_new();
    g_autoptr(GHashTable) pasted = g_hash_table_new(g_str_hash, g_str_equal);
    ImportFilter filter = {open_run, import, arena, .passed_over = passed_over, .pasted = pasted};
    ExportReading reading = {open_run->panel, import->since, take_answer, &filter};
    Problems *problems = open_run->job->problems;
    if (!(import->path ? chatgpt_files_read(import->path, &reading, problems)
                       : chatgpt_files_read_upload(import->upload, &reading, problems)))
        return false;
    import->conversations = reading.conversations;
    import->too_early = reading.too_early;
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    if (!lock || !note_pastes(&filter) || !filing_note_voided(open_run, passed_over))
        return false;
    if (filter.found.count)
        qsort(filter.found.items, filter.found.count, sizeof(Filing), filing_compare_times);
    FOR_EACH (filing, filter.found) {
        if (is_held(&filter, &filing->capture))
            import->already_held++;
        else
            *LIST_ADD(arena, import->filed) = *filing;
    }
    return filing_commit(open_run, import->filed, arena);
}
