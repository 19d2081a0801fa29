#include "render/report/drilldown.h"

#include "base/text.h"
#include "measure/selection.h"
#include "model/review.h"
#include "render/page/markup.h"
#include "render/report/cells.h"
#include "render/report/drilldown_cards.h"

enum { TITLE_BYTES_MAX = 300 };

struct Drilldowns {
    const Results *results;
    GString *lists;
    size_t list_count;
    Interner *card_keys;
    LIST_OF(Card) cards;
    bool cut;
    Arena *arena;
    Numbering **numberings; /* for each of the results' records, once it is needed */
};

Drilldowns *drilldowns_new(const Results *results) {
    Arena *arena = arena_new();
    return g_memdup2(&(Drilldowns){results, g_string_new(""), 0, interner_new(), .arena = arena,
                                   ARENA_NEW(arena, Numbering *, results->records.count)},
                     sizeof(Drilldowns));
}

void drilldowns_free(Drilldowns *drilldowns) {
    if (!drilldowns)
        return;
    g_string_free(drilldowns->lists, TRUE);
    interner_free(drilldowns->card_keys);
    arena_free(drilldowns->arena);
    g_free(drilldowns);
}

const Records *drilldowns_records_of(const Drilldowns *drilldowns,
                                     const ObservationEntry *attempt) {
    FOR_EACH (records, drilldowns->results->records)
        if (observation_set_position(records->attempts, attempt) <
            observation_set_count(records->attempts))
            return records;
    return NULL;
}

static const char *surface_of(const Records *records, const ObservationEntry *attempt) {
    return observation_set_subject_conditions(records->attempts, attempt->subject_conditions)
        ->conditions.surface;
}

static const char *workbench_address(const Records *records, const ObservationEntry *attempt,
                                     Arena *arena) {
    bool only_captured = attempt->marks & MARK_UNREVIEWED && attempt->status == STATUS_VALID;
    g_autofree char *id = g_uri_escape_string(
        only_captured ? review_capture_id(attempt->id, arena) : attempt->id, NULL, FALSE);
    return arena_printf(arena, "%s/answer/%s", records->address, id);
}

const char *drilldowns_add_answer(Drilldowns *drilldowns, const ObservationEntry *attempt) {
    const Records *records = drilldowns_records_of(drilldowns, attempt);
    if (records->address)
        return workbench_address(records, attempt, drilldowns->arena);
    g_autofree char *key = g_strdup_printf(
        "%p %u %u %lld %s", (const void *)records, attempt->prompt, attempt->session,
        attempt->status == STATUS_VALID ? 0 : (long long)attempt->observed_at,
        surface_of(records, attempt));
    uint32_t number = interner_find(drilldowns->card_keys, key);
    if (number == NOT_INTERNED && drilldowns->cards.count == DRILLDOWN_CARDS_MAX) {
        drilldowns->cut = true;
        return NULL;
    }
    if (number == NOT_INTERNED) {
        number = interner_add(drilldowns->card_keys, key, NULL);
        *LIST_ADD(drilldowns->arena, drilldowns->cards) =
            (Card){arena_printf(drilldowns->arena, "#a%u", number + 1), records};
    }
    card_add(&drilldowns->cards.items[number], attempt, drilldowns->arena);
    return drilldowns->cards.items[number].address;
}

static int compare_attempts(const void *left, const void *right, void *records) {
    const ObservationEntry *a = *(const ObservationEntry *const *)left,
                           *b = *(const ObservationEntry *const *)right;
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

static void put_chip(Drilldowns *drilldowns, const Drilldown *drilldown,
                     const ObservationEntry *attempt, bool names_surface) {
    GString *out = drilldowns->lists;
    const char *address = drilldowns_add_answer(drilldowns, attempt);
    Rate rate =
        marks_hits(drilldown->subset) ? attempt_rate(attempt, drilldown->subset.value) : (Rate){0};
    bool hit = rate.of && rate.count == rate.of;
    g_string_append(out, hit ? "<a class=\"hit\"" : "<a");
    if (address)
        markup_put(out, " href=\"", address, "\"");
    g_string_append(out, hit ? ">✓ " : rate.of ? ">✗ " : ">");
    if (names_surface) {
        markup_append_within(
            out, surface_label(surface_of(drilldowns_records_of(drilldowns, attempt), attempt)),
            40);
        g_string_append(out, ", ");
    }
    g_string_append_printf(out, "%s</a> ", DAY_TEXT(time_day(attempt->observed_at)));
}

static void put_questions(Drilldowns *drilldowns, const Drilldown *drilldown,
                          ObservationEntries listed) {
    const Records *records = drilldowns_records_of(drilldowns, listed.items[0]);
    bool mixed = false;
    FOR_EACH (attempt, listed)
        mixed |= !text_equal(surface_of(records, *attempt), surface_of(records, listed.items[0]));
    g_qsort_with_data(listed.items, (int)listed.count, sizeof(const ObservationEntry *),
                      compare_attempts, (void *)records);
    FOR_EACH (attempt, listed) {
        if (attempt == listed.items || attempt[-1]->prompt != (*attempt)->prompt) {
            g_string_append(drilldowns->lists,
                            attempt == listed.items ? "<dl>\n<dt>" : "</dd>\n<dt>");
            markup_append_within(drilldowns->lists,
                                 observation_set_prompt(records->attempts, *attempt)->text,
                                 TITLE_BYTES_MAX);
            g_string_append(drilldowns->lists, "</dt><dd>");
        }
        put_chip(drilldowns, drilldown, *attempt, mixed);
    }
    g_string_append(drilldowns->lists, "</dd>\n</dl>\n");
}

static bool find_room(Drilldowns *drilldowns) {
    bool is_full = drilldowns->lists->len >= DRILLDOWN_BYTES_MAX;
    drilldowns->cut |= is_full;
    return !is_full;
}

static const char *open_list(Drilldowns *drilldowns, const Drilldown *drilldown) {
    const char *address = arena_printf(drilldowns->arena, "#t%zu", ++drilldowns->list_count);
    drawer_open(drilldowns->lists, address, drilldown->title, drilldown->subtitle);
    return address;
}

static void close_list(Drilldowns *drilldowns, size_t listed, size_t total) {
    if (total > listed) {
        g_autofree char *more =
            g_strdup_printf(TR("These are the first %s of %s."), NUMBER(listed), NUMBER(total));
        markup_put(drilldowns->lists, "<p class=\"aside\">", more, "</p>\n");
    }
    drawer_close(drilldowns->lists);
}

const char *drilldowns_add_counts(Drilldowns *drilldowns, Drilldown heading,
                                  const TrendCycle *cycle, const ReportRow *counted,
                                  size_t main_metric) {
    if (!find_room(drilldowns))
        return NULL;
    GString *out = drilldowns->lists;
    const char *address = open_list(drilldowns, &heading);
    g_autofree char *where =
        g_strdup_printf(TR("The answers are in the report of the cycle %s."), cycle->name);
    markup_put(out, "<p class=\"aside\">", where, "</p>\n<dl>\n");
    size_t count = 0;
    FOR_EACH (question, counted->questions) {
        Rate rate = question->rates[main_metric];
        if (!rate.of || count++ >= DRILLDOWN_ANSWERS_MAX)
            continue;
        markup_append_within(g_string_append(out, "<dt>"),
                             cycle->summary->panel->prompts.items[question->prompt].text,
                             TITLE_BYTES_MAX);
        markup_put(out, "</dt><dd>", fraction_text(rate, drilldowns->arena), "</dd>\n");
    }
    g_string_append(out, "</dl>\n");
    close_list(drilldowns, MIN(count, DRILLDOWN_ANSWERS_MAX), count);
    return address;
}

static const char *link_in_workbench(Drilldowns *drilldowns, const Records *records,
                                     const Drilldown *drilldown) {
    bool has_any = false;
    FOR_EACH (attempt, drilldown->attempts)
        has_any = has_any || subset_has(drilldown->subset, *attempt);
    if (!has_any)
        return NULL;
    Arena *arena = drilldowns->arena;
    Numbering **numbering = &drilldowns->numberings[records - drilldowns->results->records.items];
    if (!*numbering)
        *numbering = selection_number(records->attempts, arena);
    const char *code = selection_encode(*numbering, drilldown->attempts, arena);
    return link_to_selection(
        records->address,
        records->shorten_code ? records->shorten_code(records->dir, code, arena) : code,
        drilldown->subtitle ? arena_printf(arena, "%s · %s", drilldown->title, drilldown->subtitle)
                            : drilldown->title,
        drilldown->subset, observation_set_run_context(records->attempts)->basis, arena);
}

const char *drilldowns_add(Drilldowns *drilldowns, Drilldown drilldown) {
    if (!drilldown.attempts.count)
        return NULL;
    const Records *records = drilldowns_records_of(drilldowns, drilldown.attempts.items[0]);
    if (records->address)
        return link_in_workbench(drilldowns, records, &drilldown);
    if (!find_room(drilldowns))
        return NULL;
    const ObservationEntry *chosen[DRILLDOWN_ANSWERS_MAX];
    size_t count = 0;
    FOR_EACH (attempt, drilldown.attempts)
        if (subset_has(drilldown.subset, *attempt) && count++ < DRILLDOWN_ANSWERS_MAX)
            chosen[count - 1] = *attempt;
    if (!count)
        return NULL;
    ObservationEntries listed = {chosen, MIN(count, DRILLDOWN_ANSWERS_MAX)};
    const char *address = open_list(drilldowns, &drilldown);
    if (marks_hits(drilldown.subset))
        markup_put(drilldowns->lists, "<p class=\"aside\">",
                   TR("✓ is counted, and ✗ is not. Each date opens its answer."), "</p>\n");
    put_questions(drilldowns, &drilldown, listed);
    close_list(drilldowns, listed.count, MAX(count, drilldown.total));
    return address;
}

bool drilldowns_are_cut(const Drilldowns *drilldowns) {
    return drilldowns->cut;
}

void drilldowns_write(const Drilldowns *drilldowns, size_t used, GString *out) {
    size_t end = out->len + HTML_BYTES_MAX - MIN(used, HTML_BYTES_MAX);
    g_string_append(out, drilldowns->lists->str);
    g_autoptr(Arena) scratch = arena_new();
    for (size_t i = 0; i < drilldowns->cards.count; i++) {
        /* Room that a short answer leaves goes to those after it. */
        card_write(&drilldowns->cards.items[i],
                   (end - MIN(end, out->len)) / (drilldowns->cards.count - i), out, scratch);
        arena_reset(scratch);
    }
}
