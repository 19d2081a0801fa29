/* Third-party pages on which rivals are found, and the client is not known to be. */
#include "base/link.h"
#include "base/text.h"
#include "measure/candidates.h"
#include "measure/source_list.h"
#include "workflow/steps/parts.h"

static void add_listing(StepSearch *search, const Counted *page, const ExaminedPage *read,
                        TextList rival_ids) {
    Arena *arena = search->arena;
    RankedStep *step = steps_add(&search->steps, STEP_GET_LISTED, page->key, page->key, arena);
    step->url = arena_take(arena, link_page(page->text));
    step_touch(step, search->attempts, counted_answers(page, arena), search->panel, arena);
    if (read)
        step->read_at = read->fetch->at;
    FOR_EACH (id, rival_ids)
        *LIST_ADD(arena, step->names) = roster_find(search->roster, *id)->subject.name;
}

/* A competitor that nobody tracks yet will hardly list the client. */
static bool is_a_candidates(const Citations *citations, Candidates candidates, const char *page,
                            Arena *arena) {
    if (!candidates.count)
        return false;
    const char *site = source_named(citations, SOURCE_PAGE, page, (Scope){0}, arena).site;
    FOR_EACH (candidate, candidates)
        if (text_equal(candidate->site, site))
            return true;
    return false;
}

/* A page that was read speaks for itself, in every answer that cites it. Any other is judged by the
 * answers that cite it and name a rival and not the client. */
void steps_find_listings(StepSearch *search) {
    const Citations *citations = search->results->citations;
    const char *client_id = search->results->client_id;
    g_autoptr(Arena) scratch = arena_new();
    CountedList cited = counter_all(citations->pages);
    Candidates candidates = candidates_of(search->results, (Scope){0}, scratch);
    FOR_EACH (page, cited) {
        if ((*page)->kind != OWNER_THIRD_PARTY || (*page)->count < STEP_ANSWERS_MIN ||
            is_a_candidates(citations, candidates, (*page)->key, scratch))
            continue;
        const ExaminedPage *examined = examined_pages_find(search->site.pages, (*page)->key);
        Maybe names_client = examined_page_names(examined, client_id);
        PageState state = examined_page_state(examined);
        const Counted *gap = counter_find(citations->gaps, (*page)->key);
        TextList rivals = examined_page_rivals(examined, client_id, scratch);
        if (names_client == MAYBE_NO && rivals.count)
            add_listing(search, *page, examined, rivals);
        else if (names_client != MAYBE_YES && state != PAGE_READ && state != PAGE_DEAD && gap &&
                 gap->count >= STEP_ANSWERS_MIN)
            add_listing(search, gap, NULL, (TextList){0});
    }
}
