#include "model/search.h"

#include "base/text.h"
#include "base/url.h"

const char *const SEARCH_OUTCOME_NAMES[] = {"not_collected", "failed", "empty", "results", NULL};
const char *const PLACING_NAMES[] = {"not_collected", "failed", "empty", "undetermined",
                                     "not_found",     "ranked", NULL};

bool capture_is_search(const Capture *capture) {
    return capture->organic.count || text_equal(capture->conditions.surface, SURFACE_OVERVIEWS);
}

static bool lost_pages(const Capture *capture) {
    return capture->coverage && capture->coverage->partial;
}

SearchOutcome search_outcome(const Capture *capture) {
    if (capture->organic.count)
        return SEARCH_RESULTS;
    if (lost_pages(capture))
        return SEARCH_FAILED;
    if (capture->organic.items && capture->outcome != OUTCOME_FAILED)
        return SEARCH_EMPTY;
    bool page_came =
        outcome_status(capture->outcome) == STATUS_VALID || capture->outcome == OUTCOME_TRUNCATED;
    return page_came ? SEARCH_NOT_COLLECTED : SEARCH_FAILED;
}

const char *search_failure(const Capture *capture) {
    if (search_outcome(capture) != SEARCH_FAILED)
        return NULL;
    return lost_pages(capture) ? "The pages of results did not come." : capture->reason;
}

/* Counting the known positions makes one that the list skips unknown too. */
static int64_t count_unknown(const Capture *capture, int64_t last) {
    int64_t known = 0, counted = 0;
    FOR_EACH (result, capture->organic) {
        if (result->host && result->position > counted && result->position <= last) {
            known++;
            counted = result->position;
        }
    }
    return last - known;
}

static Placing place_among_results(const Capture *capture, const Tracked *tracked) {
    int64_t depth = capture->organic.items[capture->organic.count - 1].position;
    FOR_EACH (result, capture->organic)
        if (result->host && tracked_owns_host(tracked, result->host))
            return (Placing){PLACING_RANKED,
                             result->position,
                             result->url,
                             result->host,
                             MAYBE_FROM(!host_is_within(result->host, tracked->domain)),
                             depth,
                             count_unknown(capture, result->position - 1)};
    int64_t unknown = count_unknown(capture, depth);
    return (Placing){unknown ? PLACING_UNDETERMINED : PLACING_NOT_FOUND, .depth = depth,
                     .unknown = unknown};
}

static int compare_results(const void *a, const void *b, void *unused G_GNUC_UNUSED) {
    return ORDER(((const OrganicResult *)a)->position, ((const OrganicResult *)b)->position);
}

void search_order_results(Capture *capture, Arena *arena) {
    size_t count = capture->organic.count;
    if (!count)
        return;
    capture->organic.items = memcpy(ARENA_NEW(arena, OrganicResult, count), capture->organic.items,
                                    count * sizeof(OrganicResult));
    g_qsort_with_data(capture->organic.items, (int)count, sizeof(OrganicResult), compare_results,
                      NULL);
}

Placing placing_of(const Capture *capture, const Tracked *tracked) {
    static const PlacingOutcome WITHOUT_RESULTS[] = {[SEARCH_NOT_COLLECTED] = PLACING_NOT_COLLECTED,
                                                     [SEARCH_FAILED] = PLACING_FAILED,
                                                     [SEARCH_EMPTY] = PLACING_EMPTY};
    SearchOutcome outcome = search_outcome(capture);
    return outcome == SEARCH_RESULTS ? place_among_results(capture, tracked)
                                     : (Placing){WITHOUT_RESULTS[outcome]};
}
