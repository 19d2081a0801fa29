/* The client's pages that the cycle before cited, and that no answer cites now. */
#include "base/link.h"
#include "measure/source_list.h"
#include "workflow/steps/parts.h"

/* Were nothing changed, each citing answer would be as likely in either cycle, and five would all
 * fall in the earlier one once in 32 times. */
enum { LOST_ANSWERS_MIN = 5 };

static char *question_on_engine(const ObservationSet *attempts, const ObservationEntry *answer,
                                const Panel *panel) {
    const Prompt *prompt = panel_find_alike(panel, observation_set_prompt(attempts, answer));
    return g_strdup_printf("%td %s", prompt - panel->prompts.items,
                           observation_set_subject_conditions(attempts, answer->subject_conditions)
                               ->conditions.surface);
}

/* Where an engine now cites another of the client's pages, the citation has only moved. */
static ObservationEntries not_replaced(const StepSearch *search, const Source *page,
                                       GHashTable *still_cited) {
    ObservationEntries lost = {0};
    FOR_EACH (answer, page->answers) {
        g_autofree char *key = question_on_engine(search->results->earlier_citations->attempts,
                                                  *answer, search->panel);
        if (!g_hash_table_contains(still_cited, key))
            *LIST_ADD(search->arena, lost) = *answer;
    }
    return lost;
}

void steps_find_losses(StepSearch *search) {
    const Results *results = search->results;
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) still_cited =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ObservationEntries own = counted_answers(
        counter_find(results->citations->owners, OWNER_NAMES[OWNER_CLIENT]), scratch);
    FOR_EACH (answer, own)
        g_hash_table_add(still_cited, question_on_engine(search->attempts, *answer, search->panel));

    Sources gone = source_changes_of(results, SOURCE_PAGE, (Scope){0}, scratch).gone;
    FOR_EACH (page, gone) {
        ObservationEntries lost = page->owner == OWNER_CLIENT
                                      ? not_replaced(search, page, still_cited)
                                      : (ObservationEntries){0};
        if (lost.count < LOST_ANSWERS_MIN)
            continue;
        const Citations *earlier = results->earlier_citations;
        RankedStep *step =
            steps_add(&search->steps, STEP_WIN_BACK, page->name, page->name, search->arena);
        step->url =
            arena_take(search->arena, link_page(counter_find(earlier->pages, page->name)->text));
        step_touch(step, earlier->attempts, lost, search->panel, search->arena);
    }
}
