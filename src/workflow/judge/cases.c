#include "workflow/judge/cases.h"

#include "base/os/digest.h"
#include "base/text.h"
#include "sources/llm/judge.h"

typedef struct {
    const OpenRun *open_run;
    CaseSelection selection;
    JudgeCases *cases;
    GHashTable *asked; /* the digests of the cases so far */
    size_t passed_over;
    Arena *arena;
} Finder;

static bool is_current(const Finder *finder, const Judgement *judgement) {
    return judgement->prompt_version == JUDGE_PROMPT_VERSION &&
           text_equal(judgement->model, finder->open_run->settings->judge->model);
}

/* Another model may well read what this one could not. */
static bool settles(const Finder *finder, const Judgement *judgement) {
    return judgement->unusable ? is_current(finder, judgement) && !finder->selection.retry_failed
                               : is_current(finder, judgement) || !finder->selection.again;
}

static TextList subjects_owed(Finder *finder, const CaptureEntry *entry) {
    const OpenRun *open_run = finder->open_run;
    JudgementList own = judgements_of(open_run->judgements, entry->id);
    TextList owed = {0};
    FOR_EACH (tracked, open_run->roster->subjects)
        if (tracked_is_admitted(tracked, entry->prompt, open_run->panel))
            *LIST_ADD(finder->arena, owed) = tracked->subject.id;
    FOR_EACH (line, own) {
        if (settles(finder, *line))
            owed = text_list_without(owed, (*line)->subject_ids, finder->arena);
        if (is_current(finder, *line) && !(*line)->unusable)
            finder->passed_over = finder->cases->due.count;
    }
    const Judgement *last = own.count ? own.items[own.count - 1] : NULL;
    finder->cases->unusable += last && last->unusable && settles(finder, last);
    return owed;
}

/* A restored answer has a new id, and an engine may repeat itself word for word. Gives the subjects
 * that are still owed. */
static TextList copy_twins(Finder *finder, const JudgeCase *item) {
    JudgementList twins = judgements_of(finder->open_run->judgements, item->answer_digest);
    TextList owed = item->subject_ids;
    for (size_t i = twins.count; i-- > 0;) {
        TextList rest = text_list_without(owed, twins.items[i]->subject_ids, finder->arena);
        if (rest.count == owed.count || !settles(finder, twins.items[i]))
            continue;
        Judgement *copy = LIST_ADD(finder->arena, finder->cases->copies);
        *copy = *(Judgement *)shape_copy(&JUDGEMENT_SHAPE, twins.items[i], finder->arena);
        copy->capture_id = item->capture_id;
        owed = rest;
    }
    return owed;
}

static bool add_case(Finder *finder, const CaptureEntry *entry, TextList owed) {
    const OpenRun *open_run = finder->open_run;
    Arena *arena = finder->arena;
    g_autoptr(Arena) scratch = arena_new();
    const Capture *capture = open_run_read_capture(open_run, entry, scratch);
    if (!capture)
        return false;
    Digest digest =
        digest_of_text(arena_printf(scratch, "%s\n%s", entry->prompt->id, capture->text));
    JudgeCase item = {*entry->prompt, arena_strdup(arena, entry->id),
                      arena_strdup(arena, capture->text), arena_strdup(arena, digest.hex), owed};
    item.subject_ids = copy_twins(finder, &item);
    if (!item.subject_ids.count || !g_hash_table_add(finder->asked, (char *)item.answer_digest))
        return true;
    FOR_EACH (id, item.subject_ids)
        *id = arena_strdup(arena, *id);
    item.prompt.text =
        judge_message(entry->prompt, open_run->roster, item.subject_ids, item.answer, arena);
    *LIST_ADD(arena, finder->cases->due) = item;
    return true;
}

bool judge_cases_find(const OpenRun *open_run, CaseSelection selection, JudgeCases *cases,
                      Arena *arena) {
    g_autoptr(GHashTable) asked = g_hash_table_new(g_str_hash, g_str_equal);
    Finder finder = {open_run, selection, cases, asked, .arena = arena};
    *cases = (JudgeCases){0};
    for (size_t i = 0; i < captures_count(open_run->captures); i++) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (entry->outcome != OUTCOME_ANSWERED)
            continue;
        cases->answers++;
        TextList owed = subjects_owed(&finder, entry);
        if (owed.count && !add_case(&finder, entry, owed))
            return false;
    }
    for (size_t i = 0; i < finder.passed_over; i++)
        cases->due.items[i].is_passed_over = true;
    return true;
}
