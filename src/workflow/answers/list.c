#include "workflow/answers/list.h"

#include "base/text.h"
#include "measure/answers.h"
#include "store/index_rows.h"
#include "workflow/answers/source_filter.h"
#include "workflow/review/review.h"
#include "workflow/run/backlog.h"

/* In bytes: how much comes before the first match, and the whole. */
enum { SNIPPET_LEAD = 70, SNIPPET_LENGTH = 260, SNIPPET_WORD_MAX = 24 };

#define ELLIPSIS "…"

typedef struct {
    const OpenRun *open_run;
    const Backlog *backlog;
    const AnswerFilter *answer_filter;
    Phrases phrases;
    Matches matches;             /* of the text; both NULL when there is no search */
    SourceFilter *source_filter; /* or NULL */
    /* Only where a filter asks of whole answers. Observations that have no capture then share a
     * row with the others of their answer. */
    const Answers *answers;
    Matches passed;
    uint32_t *row_of; /* for each capture on the page, its row from 1 */
    Listing *listing;
    Arena *arena;
} Lister;

static bool passes_sources(const Lister *lister, const CaptureEntry *entry,
                           const ObservationEntry *attempt) {
    return !lister->source_filter || source_filter_passes(lister->source_filter, entry, attempt);
}

static bool passes(const Lister *lister, size_t position, const ObservationEntry *attempt) {
    uint32_t capture = backlog_capture_of(lister->backlog, position);
    const Matches *matches = &lister->matches;
    const CaptureEntry *entry =
        capture == NO_CAPTURE ? NULL : captures_get(lister->open_run->captures, capture);
    return (!matches->captures ||
            (entry ? matches->captures[capture] : matches->attempts[position])) &&
           answer_filter_passes_attempt(lister->answer_filter, attempt, entry) &&
           passes_sources(lister, entry, attempt);
}

static bool passes_capture(const Lister *lister, size_t position) {
    const CaptureEntry *entry = captures_get(lister->open_run->captures, position);
    return (!lister->matches.captures || lister->matches.captures[position]) &&
           answer_filter_passes_capture(lister->answer_filter, entry) &&
           passes_sources(lister, entry, NULL);
}

static bool is_suggested(const ObservationEntry *attempt) {
    return attempt->marks & MARK_UNREVIEWED && attempt->status == STATUS_VALID;
}

static bool passed_uncaptured(const Lister *lister, const ObservationEntry *attempt) {
    size_t position = observation_set_position(lister->open_run->attempts, attempt);
    return lister->passed.attempts[position] &&
           backlog_capture_of(lister->backlog, position) == NO_CAPTURE;
}

/* Those that may share a row with an observation that has no capture, and itself. */
static ObservationEntries row_mates(const Lister *lister, const ObservationEntry **attempt) {
    return lister->answers && (*attempt)->status == STATUS_VALID
               ? answers_find(lister->answers, *attempt)
               : (ObservationEntries){attempt, 1};
}

static bool opens_uncaptured_row(const Lister *lister, size_t position) {
    const ObservationEntry *attempt = observation_set_get(lister->open_run->attempts, position);
    ObservationEntries mates = row_mates(lister, &attempt);
    FOR_EACH (mate, mates)
        if (passed_uncaptured(lister, *mate))
            return *mate == attempt;
    return false;
}

static void count_claims(const Lister *lister, const FactCounts *facts) {
    for (FactCategory category = 0; category < FACT_CATEGORIES; category++)
        for (Verdict verdict = 0; verdict < VERDICTS; verdict++)
            if (answer_filter_passes_claim(lister->answer_filter, category, verdict))
                lister->listing->claims[verdict] += facts->count[category][verdict];
}

static void select_answers(Lister *lister) {
    const OpenRun *open_run = lister->open_run;
    Listing *listing = lister->listing;
    size_t captures = captures_count(open_run->captures);
    size_t attempts = observation_set_count(open_run->attempts);
    Matches passed = lister->passed = (Matches){ARENA_NEW(lister->arena, bool, captures),
                                                ARENA_NEW(lister->arena, bool, attempts)};
    bool *suggested = ARENA_NEW(lister->arena, bool, captures);
    bool *asked = ARENA_NEW(lister->arena, bool, open_run->panel->prompts.count);
    for (size_t i = 0; i < attempts; i++) {
        const ObservationEntry *attempt = observation_set_get(open_run->attempts, i);
        if (!passes(lister, i, attempt))
            continue;
        Maybe counts = answer_filter_counts(lister->answer_filter, attempt);
        rate_add(&listing->rate, (Rate){counts == MAYBE_YES, counts != MAYBE_UNKNOWN});
        if (!answer_filter_passes_part(lister->answer_filter, attempt))
            continue;
        uint32_t capture = backlog_capture_of(lister->backlog, i);
        passed.attempts[i] = true;
        listing->observations++;
        listing->answers += opens_uncaptured_row(lister, i);
        if (capture != NO_CAPTURE) {
            passed.captures[capture] = true;
            suggested[capture] |= is_suggested(attempt);
        }
        listing->questions += !asked[attempt->prompt];
        asked[attempt->prompt] = true;
        if (listing->counts_claims)
            count_claims(lister, attempt->facts);
    }
    for (size_t i = 0; i < captures; i++) {
        passed.captures[i] = passed.captures[i] || passes_capture(lister, i);
        listing->answers += passed.captures[i];
        listing->suggested += suggested[i];
    }
}

/* The first break between words at or after `at` or, where none is near, between characters. */
static size_t break_after(const char *text, size_t length, size_t at) {
    for (size_t i = at; i < at + SNIPPET_WORD_MAX; i++)
        if (i >= length || g_ascii_isspace(text[i]))
            return MIN(i, length);
    while (((unsigned char)text[at] & 0xC0) == 0x80)
        at++;
    return at;
}

static HighlightedText cut_snippet(HighlightedText whole, Arena *arena) {
    size_t length = strlen(whole.text);
    while (length && g_ascii_isspace(whole.text[length - 1]))
        length--;
    size_t first = whole.marks.count ? whole.marks.items[0].start : 0;
    size_t start = first > SNIPPET_LEAD ? break_after(whole.text, length, first - SNIPPET_LEAD) : 0;
    size_t end = break_after(whole.text, length, start + SNIPPET_LENGTH);
    const char *opening = start ? ELLIPSIS : "";
    HighlightedText snippet = {arena_printf(arena, "%s%.*s%s", opening, (int)(end - start),
                                            whole.text + start, end < length ? " " ELLIPSIS : "")};
    FOR_EACH (mark, whole.marks)
        if (mark->start < end)
            *LIST_ADD(arena, snippet.marks) = (Span){mark->start - start + strlen(opening),
                                                     MIN(mark->end, end) - start + strlen(opening)};
    return snippet;
}

static HighlightedText mark(const Lister *lister, const char *text) {
    return (HighlightedText){text, phrases_find(lister->phrases, text, lister->arena)};
}

static ListedAnswer *add_row(const Lister *lister, const Capture *capture) {
    Searchable searchable = index_searchable(capture, lister->arena);
    HighlightedText answer = mark(lister, searchable.answer);
    HighlightedText sources =
        mark(lister, arena_printf(lister->arena, "Sources: %s", searchable.sources));
    bool by_source = !answer.marks.count && mark(lister, searchable.sources).marks.count;
    ListedAnswer *row = LIST_ADD(lister->arena, lister->listing->rows);
    *row = (ListedAnswer){
        capture, mark(lister, panel_find_prompt(lister->open_run->panel, capture->prompt_id)->text),
        cut_snippet(by_source ? sources : answer, lister->arena)};
    return row;
}

/* Its subject's place in the roster; past the end for one that is not tracked. */
static size_t place_of(const OpenRun *open_run, const ObservationEntry *attempt) {
    const Tracked *tracked = roster_find(
        open_run->roster,
        observation_set_subject_conditions(open_run->attempts, attempt->subject_conditions)
            ->subject_id);
    return tracked ? (size_t)(tracked - open_run->roster->subjects.items) : SIZE_MAX;
}

static bool add_judged(const Lister *lister, ListedAnswer *row, const ObservationEntry *attempt) {
    ListedObservation *slot = LIST_ADD(lister->arena, row->judged);
    for (; slot > row->judged.items &&
           place_of(lister->open_run, slot[-1].attempt) > place_of(lister->open_run, attempt);
         slot--)
        *slot = slot[-1];
    *slot = (ListedObservation){attempt, is_suggested(attempt)};
    row->is_pending |= slot->is_suggested;
    if (row->is_counted != MAYBE_YES)
        row->is_counted = answer_filter_counts(lister->answer_filter, attempt);
    if (!lister->listing->counts_claims)
        return true;
    const Observation *observation =
        open_run_read_observation(lister->open_run, attempt, lister->arena);
    if (!observation)
        return false;
    FOR_EACH (fact, observation->fact_checks)
        if (answer_filter_passes_claim(lister->answer_filter, fact->category, fact->verdict))
            *LIST_ADD(lister->arena, row->claims) = *fact;
    return true;
}

static bool add_capture(const Lister *lister, size_t position) {
    const OpenRun *open_run = lister->open_run;
    const Capture *capture =
        open_run_read_capture(open_run, captures_get(open_run->captures, position), lister->arena);
    if (!capture)
        return false;
    add_row(lister, capture)->is_pending =
        outcome_status(capture->outcome) == STATUS_VALID &&
        (backlog_owes(lister->backlog, position) || !open_run->roster->subjects.count);
    lister->row_of[position] = (uint32_t)lister->listing->rows.count;
    return true;
}

static bool add_uncaptured(const Lister *lister, size_t position) {
    const ObservationEntry *attempt = observation_set_get(lister->open_run->attempts, position);
    const Observation *observation =
        open_run_read_observation(lister->open_run, attempt, lister->arena);
    if (!observation)
        return false;
    ListedAnswer *row = add_row(lister, review_capture_of(observation, lister->arena));
    ObservationEntries mates = row_mates(lister, &attempt);
    FOR_EACH (mate, mates)
        if (passed_uncaptured(lister, *mate) && !add_judged(lister, row, *mate))
            return false;
    return true;
}

static bool fill_page(Lister *lister, size_t size) {
    Listing *listing = lister->listing;
    size_t captures = captures_count(lister->open_run->captures);
    size_t attempts = observation_set_count(lister->open_run->attempts);
    size_t seen = 0;
    size_t first = listing->page * size;
    bool ok = true;
    lister->row_of = ARENA_NEW(lister->arena, uint32_t, captures);
    for (size_t i = captures; ok && listing->rows.count < size && i-- > 0;)
        if (lister->passed.captures[i] && seen++ >= first)
            ok = add_capture(lister, i);
    for (size_t i = attempts; ok && listing->rows.count < size && i-- > 0;)
        if (lister->passed.attempts[i] && opens_uncaptured_row(lister, i) && seen++ >= first)
            ok = add_uncaptured(lister, i);
    for (size_t i = 0; ok && i < attempts; i++) {
        uint32_t capture = backlog_capture_of(lister->backlog, i);
        if (lister->passed.attempts[i] && capture != NO_CAPTURE && lister->row_of[capture])
            ok = add_judged(lister, &listing->rows.items[lister->row_of[capture] - 1],
                            observation_set_get(lister->open_run->attempts, i));
    }
    return ok;
}

static bool list_page(AnswerSearch *answer_search, Lister *lister, const ListQuery *query) {
    const Filters *filters = &query->filters;
    const char *typed = filters_get(filters, FILTER_TEXT);
    Listing *listing = lister->listing;
    if (typed) {
        lister->phrases = phrases_parse(typed, lister->arena);
        if (!answer_search_find(answer_search, lister->phrases, &lister->matches, lister->arena))
            return false;
    }
    lister->backlog = backlog_of(lister->open_run);
    lister->answer_filter = answer_filter_new(lister->open_run, filters, lister->arena);
    listing->selection = answer_filter_selection(lister->answer_filter);
    listing->counts_questions = answer_filter_counts_questions(lister->answer_filter);
    listing->counts_claims = answer_filter_counts_claims(lister->answer_filter);
    const char *site = filters_get(filters, FILTER_CITED_SITE);
    const char *page = filters_get(filters, FILTER_CITED_PAGE);
    g_autoptr(SourceFilter) source_filter = lister->source_filter =
        site || page ? source_filter_new(lister->open_run, site, page) : NULL;
    if (source_filter || filters_get(filters, FILTER_BRAND) ||
        filters_get(filters, FILTER_RIVALS)) {
        Answers *answers = ARENA_NEW(lister->arena, Answers, 1);
        *answers = answers_of(lister->open_run->attempts, lister->arena);
        lister->answers = answers;
    }
    select_answers(lister);
    if (source_filter && source_filter_has_failed(source_filter))
        return false;
    listing->pages = MAX((listing->answers + query->page_size - 1) / query->page_size, 1);
    listing->page = MIN(query->page, listing->pages - 1);
    return fill_page(lister, query->page_size);
}

bool answer_list(AnswerSearch *answer_search, OpenRun *open_run, const ListQuery *query,
                 Listing *listing, Arena *arena) {
    *listing = (Listing){.attempts = review_attempts_new(open_run, query->basis)};
    if (!listing->attempts)
        return false;
    /* The run as it would stand if its journal held all of these attempts. */
    OpenRun counted = *open_run;
    g_autoptr(Backlog) backlog = backlog_new();
    if (listing->attempts != open_run->attempts) {
        counted.attempts = listing->attempts;
        counted.backlog = backlog;
    }
    return list_page(answer_search, &(Lister){&counted, .listing = listing, .arena = arena}, query);
}

void listing_clear(Listing *listing) {
    g_clear_pointer(&listing->attempts, observation_set_free);
}
