/* What the last check found wrong with the client's own site. */
#include "base/link.h"
#include "base/text.h"
#include "workflow/steps/parts.h"

/* One line of a robots.txt is one thing to change, however many crawlers it keeps out. */
typedef struct {
    AccessRuling ruling;
    LIST_OF(const Crawler *) crawlers;
    OwnPages pages;
} Barrier;

typedef LIST_OF(Barrier) Barriers;

static bool serves(const StepSearch *search, const Crawler *crawler,
                   const ObservationEntry *answer) {
    return crawler_serves(
        crawler, observation_set_subject_conditions(search->attempts, answer->subject_conditions)
                     ->conditions.surface);
}

static bool is_measured(const StepSearch *search, const Crawler *crawler) {
    FOR_EACH (answer, search->answers)
        if (serves(search, crawler, *answer))
            return true;
    return false;
}

static bool has_home(OwnPages pages) {
    FOR_EACH (page, pages)
        if ((*page)->is_home)
            return true;
    return false;
}

static void add_block(Barriers *barriers, const Crawler *crawler, const CrawlerBlock *block,
                      Arena *arena) {
    Barrier *barrier = NULL;
    FOR_EACH (known, *barriers)
        if (known->ruling.robots == block->ruling.robots && known->ruling.line == block->ruling.line)
            barrier = known;
    if (!barrier) {
        barrier = LIST_ADD(arena, *barriers);
        *barrier = (Barrier){block->ruling, .pages = block->pages};
    }
    *LIST_ADD(arena, barrier->crawlers) = crawler;
}

/* Those of measured engines come first. Of another engine, only a plain block of the whole site is
 * worth telling. */
static Barriers find_barriers(const StepSearch *search) {
    Barriers barriers = {0};
    for (int measured = 1; measured >= 0; measured--)
        FOR_EACH (access, search->site.crawlers) {
            const Crawler *crawler = access->crawler;
            if (crawler->purpose == CRAWLER_TRAINING || !access->blocks.count ||
                is_measured(search, crawler) != measured)
                continue;
            FOR_EACH (block, access->blocks)
                if (measured || (has_home(block->pages) && !crawler->also_trains))
                    add_block(&barriers, crawler, block, search->arena);
        }
    return barriers;
}

static ObservationEntries answers_behind(const StepSearch *search, const Barrier *barrier) {
    g_autoptr(GHashTable) citing = g_hash_table_new(NULL, NULL);
    FOR_EACH (page, barrier->pages)
        FOR_EACH (answer, (*page)->answers)
            g_hash_table_add(citing, (void *)*answer);
    bool is_whole = has_home(barrier->pages);
    ObservationEntries touched = {0};
    FOR_EACH (answer, search->answers) {
        bool is_touched = !is_whole && g_hash_table_contains(citing, *answer);
        FOR_EACH (crawler, barrier->crawlers)
            is_touched = is_touched || (is_whole && serves(search, *crawler, *answer));
        if (is_touched)
            *LIST_ADD(search->arena, touched) = *answer;
    }
    return touched;
}

/* With no answer to go by, any question could show the change. */
static void touch(const StepSearch *search, RankedStep *step, ObservationEntries answers) {
    step_touch(step, search->attempts, answers.count ? answers : search->answers, search->panel,
               search->arena);
    step->answers = answers;
}

static void add_barrier(StepSearch *search, const Barrier *barrier) {
    Arena *arena = search->arena;
    const AccessRuling *ruling = &barrier->ruling;
    TextList tokens = {0};
    bool also_trains = false;
    FOR_EACH (crawler, barrier->crawlers) {
        *LIST_ADD(arena, tokens) = (*crawler)->token;
        also_trains |= (*crawler)->also_trains;
    }
    g_autofree char *about = text_list_join(text_list_sorted(tokens, arena), ", ");
    g_autofree char *key = g_strjoin(" ", ruling->robots->url, about, ruling->rule, NULL);
    RankedStep *step = steps_add(&search->steps, STEP_UNBLOCK_CRAWLER, key, about, arena);
    step->url = ruling->robots->url;
    step->read_at = ruling->robots->at;
    step->names = tokens;
    step->also_trains = also_trains && ruling->rule;
    step->line = ruling->line;
    step->shown_by = ruling->rule;
    for (size_t i = 0; !has_home(barrier->pages) && i < MIN(barrier->pages.count, STEP_EVIDENCE_MAX);
         i++)
        *LIST_ADD(arena, step->pages) = (StepCount){barrier->pages.items[i]->name,
                                                    (int64_t)barrier->pages.items[i]->answers.count};
    touch(search, step, answers_behind(search, barrier));
}

static RankedStep *add_page(StepSearch *search, StepKind kind, const char *key,
                            const OwnPage *page) {
    RankedStep *step = steps_add(&search->steps, kind, key, page->name, search->arena);
    step->url = arena_take(search->arena, link_page(page->url));
    step->read_at = page->examined->fetch->at;
    touch(search, step, page->answers);
    return step;
}

void steps_find_site_faults(StepSearch *search) {
    Barriers barriers = find_barriers(search);
    FOR_EACH (barrier, barriers)
        add_barrier(search, barrier);
    FOR_EACH (dead, search->site.dead)
        add_page(search, STEP_REDIRECT, dead->page->name, dead->page)->shown_by =
            arena_printf(search->arena, "HTTP %d", (int)dead->page->examined->fetch->status);
    FOR_EACH (page, search->site.faulty) {
        unsigned seen = 0;
        FOR_EACH (fault, (*page)->examined->faults) {
            if (seen & 1U << fault->kind)
                continue;
            seen |= 1U << fault->kind;
            g_autofree char *key = g_strjoin(" ", PAGE_FAULT_NAMES[fault->kind], (*page)->name, NULL);
            RankedStep *step = add_page(search, STEP_UNBLOCK_PAGE, key, *page);
            step->fault = fault->kind;
            step->shown_by = text_is_blank(fault->detail) ? NULL : fault->detail;
        }
    }
}
