#include "render/report/drilldown.h"

#include "base/text.h"
#include "model/review.h"
#include "render/page/markup.h"
#include "render/report/drilldown_cards.h"

enum { TITLE_BYTES_MAX = 300 };

struct Trails {
    const Dossier *dossier;
    GString *lists;
    size_t list_count;
    Interner *card_keys;
    LIST_OF(Card) cards;
    bool cut;
    Arena *arena;
};

Trails *trails_new(const Dossier *dossier) {
    return g_memdup2(&(Trails){dossier, g_string_new(""), 0, interner_new(), .arena = arena_new()},
                     sizeof(Trails));
}

void trails_free(Trails *trails) {
    if (!trails)
        return;
    g_string_free(trails->lists, TRUE);
    interner_free(trails->card_keys);
    arena_free(trails->arena);
    g_free(trails);
}

const Records *trails_records_of(const Trails *trails, const Attempt *attempt) {
    FOR_EACH (records, trails->dossier->records)
        if (attempts_position(records->attempts, attempt) < attempts_count(records->attempts))
            return records;
    return NULL;
}

static const char *surface_of(const Records *records, const Attempt *attempt) {
    return attempts_setting(records->attempts, attempt->setting)->conditions.surface;
}

static const char *workbench_address(const Records *records, const Attempt *attempt, Arena *arena) {
    bool only_captured = attempt->marks & MARK_UNREVIEWED && attempt->status == STATUS_VALID;
    g_autofree char *id = g_uri_escape_string(
        only_captured ? review_capture_id(attempt->id, arena) : attempt->id, NULL, FALSE);
    return arena_printf(arena, "%s/answer/%s", records->address, id);
}

const char *trails_add_answer(Trails *trails, const Attempt *attempt) {
    const Records *records = trails_records_of(trails, attempt);
    if (records->address)
        return workbench_address(records, attempt, trails->arena);
    g_autofree char *key = g_strdup_printf(
        "%p %u %u %lld %s", (const void *)records, attempt->prompt, attempt->session,
        attempt->status == STATUS_VALID ? 0 : (long long)attempt->observed_at,
        surface_of(records, attempt));
    uint32_t number = interner_find(trails->card_keys, key);
    if (number == NOT_INTERNED && trails->cards.count == TRAIL_CARDS_MAX) {
        trails->cut = true;
        return NULL;
    }
    if (number == NOT_INTERNED) {
        number = interner_add(trails->card_keys, key, NULL);
        *LIST_ADD(trails->arena, trails->cards) =
            (Card){arena_printf(trails->arena, "#a%u", number + 1), records};
    }
    card_add(&trails->cards.items[number], attempt, trails->arena);
    return trails->cards.items[number].address;
}

static int compare_attempts(const void *left, const void *right, void *records) {
    const Attempt *a = *(const Attempt *const *)left, *b = *(const Attempt *const *)right;
    if (a->prompt != b->prompt)
        return a->prompt < b->prompt ? -1 : 1;
    if (a->observed_at != b->observed_at)
        return a->observed_at < b->observed_at ? -1 : 1;
    int order = strcmp(surface_of(records, a), surface_of(records, b));
    return order ? order : strcmp(a->id, b->id);
}

static bool marks_hits(Subset subset) {
    return (subset.kind == SUBSET_COUNT || subset.kind == SUBSET_DENOMINATOR) &&
           subset.value != METRIC_COVERAGE;
}

static void put_chip(Trails *trails, const Trail *trail, const Attempt *attempt,
                     bool names_surface) {
    GString *out = trails->lists;
    const char *address = trails_add_answer(trails, attempt);
    Rate rate = marks_hits(trail->subset) ? attempt_rate(attempt, trail->subset.value) : (Rate){0};
    bool hit = rate.of && rate.count == rate.of;
    g_string_append(out, hit ? "<a class=\"hit\"" : "<a");
    if (address)
        markup_put(out, " href=\"", address, "\"");
    g_string_append(out, hit ? ">✓ " : rate.of ? ">✗ " : ">");
    if (names_surface) {
        markup_append_within(
            out, surface_label(surface_of(trails_records_of(trails, attempt), attempt)), 40);
        g_string_append(out, ", ");
    }
    g_string_append_printf(out, "%s</a> ", DAY_TEXT(time_day(attempt->observed_at)));
}

static void put_questions(Trails *trails, const Trail *trail, AttemptList listed) {
    const Records *records = trails_records_of(trails, listed.items[0]);
    bool mixed = false;
    FOR_EACH (attempt, listed)
        mixed |= !text_equal(surface_of(records, *attempt), surface_of(records, listed.items[0]));
    g_qsort_with_data(listed.items, (int)listed.count, sizeof(const Attempt *), compare_attempts,
                      (void *)records);
    FOR_EACH (attempt, listed) {
        if (attempt == listed.items || attempt[-1]->prompt != (*attempt)->prompt) {
            g_string_append(trails->lists, attempt == listed.items ? "<dl>\n<dt>" : "</dd>\n<dt>");
            markup_append_within(trails->lists, attempts_prompt(records->attempts, *attempt)->text,
                                 TITLE_BYTES_MAX);
            g_string_append(trails->lists, "</dt><dd>");
        }
        put_chip(trails, trail, *attempt, mixed);
    }
    g_string_append(trails->lists, "</dd>\n</dl>\n");
}

const char *trails_add(Trails *trails, Trail trail) {
    if (trails->lists->len >= TRAIL_BYTES_MAX) {
        trails->cut = true;
        return NULL;
    }
    const Attempt *chosen[TRAIL_ANSWERS_MAX];
    size_t count = 0;
    FOR_EACH (attempt, trail.attempts)
        if (subset_has(trail.subset, *attempt) && count++ < TRAIL_ANSWERS_MAX)
            chosen[count - 1] = *attempt;
    if (!count)
        return NULL;
    AttemptList listed = {chosen, MIN(count, TRAIL_ANSWERS_MAX)};
    const char *address = arena_printf(trails->arena, "#t%zu", ++trails->list_count);
    drawer_open(trails->lists, address, trail.title, trail.subtitle);
    if (marks_hits(trail.subset))
        markup_put(trails->lists, "<p class=\"aside\">",
                   TR("✓ is counted, and ✗ is not. Each date opens its answer."), "</p>\n");
    put_questions(trails, &trail, listed);
    if (MAX(count, trail.total) > listed.count) {
        g_autofree char *more =
            g_strdup_printf(TR("These are the first %s of %s."), NUMBER(listed.count),
                            NUMBER(MAX(count, trail.total)));
        markup_put(trails->lists, "<p class=\"aside\">", more, "</p>\n");
    }
    drawer_close(trails->lists);
    return address;
}

bool trails_are_cut(const Trails *trails) {
    return trails->cut;
}

void trails_write(const Trails *trails, size_t used, GString *out) {
    size_t end = out->len + HTML_BYTES_MAX - MIN(used, HTML_BYTES_MAX);
    g_string_append(out, trails->lists->str);
    g_autoptr(Arena) scratch = arena_new();
    for (size_t i = 0; i < trails->cards.count; i++) {
        /* Room that a short answer leaves goes to those after it. */
        card_write(&trails->cards.items[i], (end - MIN(end, out->len)) / (trails->cards.count - i),
                   out, scratch);
        arena_reset(scratch);
    }
}
