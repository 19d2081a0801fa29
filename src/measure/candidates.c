#include "measure/candidates.h"

#include "base/fold.h"

#include <string.h>

/* "cafenuage", for both "Café Nuage" and "cafe-nuage". The caller frees it. */
static char *letters_of(const char *text, size_t length) {
    g_autofree char *start = g_strndup(text, length), *folded = fold_text(start);
    g_auto(GStrv) words = g_strsplit(folded, " ", 0);
    return g_strjoinv("", words);
}

static const char *site_named(CountedList sites, const char *name) {
    g_autofree char *wanted = letters_of(name, strlen(name));
    FOR_EACH (site, sites) {
        const char *host = (*site)->key;
        g_autofree char *label = letters_of(host, strcspn(host, "."));
        if ((*site)->kind == OWNER_THIRD_PARTY &&
            (strcmp(label, wanted) == 0 || g_ascii_strcasecmp(host, name) == 0))
            return host;
    }
    return NULL;
}

static int compare_candidates(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return ORDER(((const Candidate *)right)->answers.count,
                 ((const Candidate *)left)->answers.count);
}

Candidates candidates_of(const Results *results, Scope scope, Arena *arena) {
    Candidates candidates = {0};
    FOR_EACH (name, results->names.found) {
        ObservationEntries answers =
            scope_select(scope, results->report->attempts, counted_answers(*name, arena), arena);
        if (answers.count > 1)
            *LIST_ADD(arena, candidates) = (Candidate){(*name)->text, .answers = answers};
    }
    g_qsort_with_data(candidates.items, (int)candidates.count, sizeof(Candidate),
                      compare_candidates, NULL);
    candidates.count = MIN(candidates.count, CANDIDATES_MAX);
    CountedList sites = counter_rank(results->citations->sites, arena);
    FOR_EACH (candidate, candidates)
        candidate->site = site_named(sites, candidate->name);
    return candidates;
}
