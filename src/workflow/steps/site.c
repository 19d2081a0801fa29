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
        if (known->ruling.robots == block->ruling.robots &&
            known->ruling.line == block->ruling.line)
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

/* A block of the home page touches all of an engine's answers, and another those that cite its
 * pages. */
static ObservationEntries answers_behind(const StepSearch *search, const Barrier *barrier) {
    if (!has_home(barrier->pages))
        return own_pages_answers(barrier->pages, search->arena);
    ObservationEntries touched = {0};
    FOR_EACH (answer, search->answers) {
        bool is_touched = false;
        FOR_EACH (crawler, barrier->crawlers)
            is_touched = is_touched || serves(search, *crawler, *answer);
        if (is_touched)
            *LIST_ADD(search->arena, touched) = *answer;
    }
    return touched;
}

static void list_pages(RankedStep *step, OwnPages pages, Arena *arena) {
    pages.count = MIN(pages.count, STEP_EVIDENCE_MAX);
    FOR_EACH (page, pages)
        *LIST_ADD(arena, step->pages) = (StepCount){(*page)->name, (int64_t)(*page)->answers.count};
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
    if (!has_home(barrier->pages))
        list_pages(step, barrier->pages, arena);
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

/* A limit on a snippet's length is a choice, and so is a tag for a training crawler alone. */
static const PageFault *find_fault(const OwnPage *page, StepFault sought) {
    static const StepFault FAULTS[] = {
        [PAGE_FAULT_CHALLENGE] = STEP_FAULT_CHALLENGE, [PAGE_FAULT_ERROR] = STEP_FAULT_ERROR,
        [PAGE_FAULT_SOFT_ERROR] = STEP_FAULT_ERROR,    [PAGE_FAULT_NOINDEX] = STEP_FAULT_NOINDEX,
        [PAGE_FAULT_NOSNIPPET] = STEP_FAULT_NOSNIPPET, [PAGE_FAULT_SHORT_SNIPPET] = STEP_FAULTS,
        [PAGE_FAULT_CANONICAL] = STEP_FAULT_CANONICAL, [PAGE_FAULT_THIN] = STEP_FAULT_THIN};
    FOR_EACH (fault, page->examined->faults) {
        const Crawler *crawler = fault->crawler ? crawler_named(fault->crawler) : NULL;
        if (FAULTS[fault->kind] == sought && (!crawler || crawler->purpose != CRAWLER_TRAINING))
            return fault;
    }
    return NULL;
}

/* A fault that the home page shares is most likely one setting of the site, and so is one step. */
static void add_faulty_pages(StepSearch *search, StepFault fault) {
    OwnPages pages = {0};
    FOR_EACH (page, search->site.faulty)
        if (find_fault(*page, fault))
            *LIST_ADD(search->arena, pages) = *page;
    FOR_EACH (page, pages) {
        g_autofree char *key = g_strjoin(" ", STEP_FAULT_NAMES[fault], (*page)->name, NULL);
        RankedStep *step = add_page(search, STEP_UNBLOCK_PAGE, key, *page);
        const char *evidence = find_fault(*page, fault)->evidence;
        step->fault = fault;
        step->shown_by = text_is_blank(evidence) ? NULL : evidence;
        if ((*page)->is_home && pages.count > 1) {
            touch(search, step, own_pages_answers(pages, search->arena));
            list_pages(step, pages, search->arena);
            return;
        }
    }
}

static void add_dead(StepSearch *search, const OwnPage *page) {
    const FetchedPage *fetch = page->examined->fetch;
    RankedStep *step = add_page(search, STEP_REDIRECT, page->name, page);
    const PageFault *words =
        fetch->outcome == FETCH_READ ? find_fault(page, STEP_FAULT_ERROR) : NULL;
    step->shown_by = words           ? words->evidence
                     : fetch->status ? arena_printf(search->arena, "HTTP %d", (int)fetch->status)
                                     : NULL;
}

void steps_find_site_faults(StepSearch *search) {
    Barriers barriers = find_barriers(search);
    FOR_EACH (barrier, barriers)
        add_barrier(search, barrier);
    for (StepFault fault = 0; fault < STEP_FAULTS; fault++)
        add_faulty_pages(search, fault);
    FOR_EACH (dead, search->site.dead)
        add_dead(search, dead->page);
}
