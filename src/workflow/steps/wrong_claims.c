/* Claims that a person found wrong, and that this cycle's answers still carry. */
#include "base/link.h"
#include "base/text.h"
#include "workflow/claims/course.h"
#include "workflow/steps/parts.h"

static const char *page_name(const char *url, Arena *arena) {
    Host host;
    return url_parse_web(url, &host) ? arena_take(arena, link_page_name(url, host.name)) : NULL;
}

/* Of the pages that carry it, the one most cited beside it, or else the first. */
static const ExaminedPage *find_source(const StepSearch *search, const ClaimGroup *group,
                                       StepCounts beside, const char **passage) {
    ClaimCarriers carriers = site_findings_carriers(&search->site, group->gist, search->arena);
    const ClaimCarrier *best = carriers.count ? carriers.items : NULL;
    for (size_t i = beside.count; i--;)
        FOR_EACH (carrier, carriers)
            if (text_equal(carrier->page->name, beside.items[i].text))
                best = carrier;
    *passage = best ? best->passage : NULL;
    return best ? best->page : NULL;
}

/* Where no page is known to carry it, the client can still say the truth more plainly. */
static const char *own_reference(const StepSearch *search, const ClaimGroup *group) {
    const char *url = claim_own_reference(group, roster_client(search->roster));
    return url ? arena_strdup(search->arena, url) : NULL;
}

static void add_claim(StepSearch *search, const ClaimGroup *group, Saying saying) {
    Arena *arena = search->arena;
    RankedStep *step =
        steps_add(&search->steps, STEP_CORRECT_CLAIM, group->id, group->words, arena);
    step->claim_id = arena_strdup(arena, group->id);
    ObservationEntries answers = {0};
    FOR_EACH (utterance, saying)
        *LIST_ADD(arena, answers) = utterance->attempt;
    step_touch(step, search->attempts, answers, search->panel, arena);
    CountedTexts beside = claim_group_count(group, FACET_SOURCES, arena);
    FOR_EACH (link, beside) {
        const char *name = page_name(link->text, arena);
        if (name && step->pages.count < STEP_EVIDENCE_MAX)
            *LIST_ADD(arena, step->pages) = (StepCount){name, link->answers};
    }
    const ExaminedPage *source = find_source(search, group, step->pages, &step->shown_by);
    step->url =
        source ? arena_take(arena, link_page(source->fetch->url)) : own_reference(search, group);
    if (source) {
        step->source = source->name;
        step->read_at = source->fetch->at;
    }
}

void steps_find_wrong_claims(StepSearch *search) {
    if (!search->claims)
        return;
    FOR_EACH (group, search->claims->all) {
        Saying saying =
            (*group)->state == CLAIM_INCORRECT
                ? claim_wrong_in(search->claims, *group, search->attempts, search->arena)
                : (Saying){0};
        if (saying.count)
            add_claim(search, *group, saying);
    }
}
