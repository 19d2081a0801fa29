#include "model/traffic_series.h"

#include "base/text.h"
#include "model/log_repeats.h"

typedef struct {
    Micros start, end;
} Span;

static int32_t day_of(const char *text) {
    int32_t day = 0;
    time_parse_day(text, &day);
    return day;
}

static Span span_of(const TrafficImport *import) {
    if (import->first.text && import->last.text)
        return (Span){import->first.at, import->last.at};
    return (Span){day_of(import->from) * MICROS_A_DAY, (day_of(import->to) + 1) * MICROS_A_DAY};
}

/* A server dates a request by its start and logs it at its end, so a log that was rotated reaches a
 * little into the next, with other requests. */
static bool overlap(const TrafficImport *one, const TrafficImport *other) {
    Span a = span_of(one), b = span_of(other);
    Micros shared = MIN(a.end, b.end) - MAX(a.start, b.start);
    Micros shorter = MIN(a.end - a.start, b.end - b.start);
    return shared > LOG_EDGE || (shared >= 0 && shared * 2 >= shorter);
}

static bool has_view(const TrafficImport *import, TrafficView view) {
    switch (view) {
    case VIEW_REFERRALS:
        return import->referrals.items;
    case VIEW_LANDINGS:
        FOR_EACH (row, import->referrals)
            if (row->page)
                return true;
        return false;
    case VIEW_CRAWLS:
        return import->crawls.items;
    case VIEW_REPORT_DAYS:
        return import->days.items;
    case VIEW_REPORT_PAGES:
        return import->pages.items;
    default:
        return import->queries.items;
    }
}

static bool counts_only_visitors(const TrafficImport *import) {
    FOR_EACH (row, import->referrals)
        if (!isnan(row->sessions))
            return false;
    return import->referrals.count > 0;
}

static bool are_alike(const TrafficImport *a, const TrafficImport *b) {
    return a->origin == b->origin && text_equal(a->scope, b->scope) &&
           a->by_first_visit == b->by_first_visit &&
           (!a->referrals.count || !b->referrals.count ||
            counts_only_visitors(a) == counts_only_visitors(b));
}

static int by_preference(const void *one, const void *other) {
    const TrafficImport *a = one, *b = other;
    Span first = span_of(a), second = span_of(b);
    int order = ORDER(a->origin, b->origin);
    order = order ? order : ORDER(second.end - second.start, first.end - first.start);
    order = order ? order : ORDER(b->imported_at.at, a->imported_at.at);
    return order ? order : g_strcmp0(a->id, b->id);
}

static int by_start(const void *one, const void *other) {
    return ORDER(span_of(one).start, span_of(other).start);
}

static TrafficSeries *series_for(TrafficSeriesList *list, const TrafficImport *import,
                                 Arena *arena) {
    FOR_EACH (series, *list) {
        bool fits = true;
        FOR_EACH (part, series->parts)
            fits = fits && are_alike(part, import);
        if (fits)
            return series;
    }
    TrafficSeries *series = LIST_ADD(arena, *list);
    *series = (TrafficSeries){import->origin, import->scope};
    return series;
}

static void finish(TrafficSeries *series, TrafficView view, Arena *arena) {
    qsort(series->parts.items, series->parts.count, sizeof(TrafficImport), by_start);
    series->from = series->parts.items[0].from;
    series->to = series->parts.items[0].to;
    FOR_EACH (part, series->parts) {
        series->has_gaps = series->has_gaps || day_of(part->from) > day_of(series->to) + 1;
        series->to = part->to;
        if (part > series->parts.items)
            series->repeats += log_drop_repeats(part - 1, part, view == VIEW_CRAWLS, arena);
    }
}

TrafficSeriesList traffic_series(TrafficImports imports, TrafficView view, Arena *arena) {
    TrafficImports taking_part = {0};
    FOR_EACH (import, imports)
        if (has_view(import, view))
            *LIST_ADD(arena, taking_part) = *import;
    if (taking_part.count)
        qsort(taking_part.items, taking_part.count, sizeof(TrafficImport), by_preference);
    TrafficSeriesList list = {0};
    FOR_EACH (import, taking_part) {
        TrafficSeries *series = series_for(&list, import, arena);
        TrafficImports *into = &series->parts;
        FOR_EACH (part, series->parts)
            if (overlap(part, import))
                into = &series->left_out;
        *LIST_ADD(arena, *into) = *import;
    }
    FOR_EACH (series, list)
        finish(series, view, arena);
    return list;
}

static void add_referral(ReferralSums *sums, const Referral *row, Arena *arena) {
    FOR_EACH (sum, *sums)
        if (text_equal(sum->assistant, row->assistant)) {
            sum->sessions = figure_add(sum->sessions, row->sessions);
            sum->key_events = figure_add(sum->key_events, row->key_events);
            sum->visitors = NAN;
            sum->least_visitors = fmax(sum->least_visitors, row->visitors);
            return;
        }
    *LIST_ADD(arena, *sums) =
        (ReferralSum){row->assistant, row->sessions, row->key_events, row->visitors, row->visitors};
}

static int by_visits(const void *one, const void *other) {
    const ReferralSum *a = one, *b = other;
    int order = ORDER(figure_add(0, b->sessions), figure_add(0, a->sessions));
    order =
        order ? order : ORDER(figure_add(0, b->least_visitors), figure_add(0, a->least_visitors));
    return order ? order : strcmp(a->assistant, b->assistant);
}

ReferralSums traffic_sum_referrals(TrafficImports parts, Arena *arena) {
    ReferralSums sums = {0};
    FOR_EACH (part, parts)
        FOR_EACH (row, part->referrals)
            add_referral(&sums, row, arena);
    if (sums.count)
        qsort(sums.items, sums.count, sizeof(ReferralSum), by_visits);
    return sums;
}

ReportedRow traffic_sum_days(TrafficImports parts) {
    ReportedRow sum = BLANK_REPORTED_ROW;
    FOR_EACH (part, parts)
        FOR_EACH (row, part->days) {
            sum.impressions = figure_add(sum.impressions, row->impressions);
            sum.clicks = figure_add(sum.clicks, row->clicks);
            sum.citations = figure_add(sum.citations, row->citations);
        }
    return sum;
}
