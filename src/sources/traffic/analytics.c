#include "sources/traffic/analytics.h"

#include "base/text.h"
#include "base/url.h"
#include "model/assistant.h"
#include "sources/traffic/ga4_notes.h"

/* "chatgpt.com / referral", "https://chatgpt.com/" and "ChatGPT - acme.example" each begin with
 * their source. The medium never counts: a visit with no source is nobody's. */
static char *source_in(const char *cell) {
    const char *scheme = strstr(cell, "://");
    const char *start = scheme && scheme == cell + strcspn(cell, ": ") ? scheme + 3 : cell;
    char *source = g_strndup(start, strcspn(start, "/?"));
    char *dash = strstr(source, " - ");
    if (dash)
        *dash = '\0';
    return g_strchomp(source);
}

static const Assistant *assistant_in(const char *cell) {
    g_autofree char *source = source_in(cell);
    return assistant_of_source(source, strlen(source));
}

static Referral read_referral(const ExportTable *table, const CsvRow *row, DayRange days,
                              Check *check) {
    ExportColumn visits = table_has(table, COLUMN_SESSIONS) ? COLUMN_SESSIONS : COLUMN_VISITS;
    Referral referral = {.page =
                             cell_page(table_cell(table, row, COLUMN_LANDING_PAGE), check->arena),
                         .day = text_equal(days.from, days.to) ? days.from : NULL};
    referral.sessions = cell_figure(table, row, visits, check);
    referral.visitors = cell_figure(table, row, COLUMN_VISITORS, check);
    referral.key_events = cell_figure(table, row, COLUMN_KEY_EVENTS, check);
    return referral;
}

/* Fills the import's referrals and period. */
static bool read_referrals(const ExportTable *table, ExportColumn source, DayRange stated,
                           const ExportHints *hints, TrafficImport *import, Check *check) {
    size_t errors = check->errors;
    TableDays days;
    if (!table_open(table, check) || !table_days(table, stated, hints, &days, check))
        return false;
    import->file = table->file;
    LIST_SET_EMPTY(check->arena, import->referrals);
    FOR_EACH (row, table->sheet.rows) {
        const Assistant *assistant = assistant_in(table_cell(table, row, source));
        DayRange own = days.rows[row - table->sheet.rows.items];
        bool is_subtotal = days.all.from && !own.from;
        if (!assistant || is_subtotal || !row_fits(table, row, check))
            continue;
        Referral *referral = LIST_ADD(check->arena, import->referrals);
        *referral = read_referral(table, row, own, check);
        referral->assistant = assistant->id;
    }
    return check->errors == errors &&
           settle_period(import, stated.from ? stated : days.all, hints, check);
}

/* How well a table tells where visits came from: 0 for not at all. */
static int rank_ga4(const ExportTable *table) {
    bool has_sessions = table_has(table, COLUMN_SESSIONS);
    if (table_has(table, COLUMN_REPEATING) || (!has_sessions && !table_has(table, COLUMN_VISITORS)))
        return 0;
    if (table_has(table, COLUMN_SOURCE))
        return has_sessions ? 3 : 2;
    return table_has(table, COLUMN_FIRST_SOURCE);
}

static bool refuse_ga4(ExportTables tables, Check *check) {
    FOR_EACH (table, tables)
        if (table_has(table, COLUMN_REPEATING) &&
            (table_has(table, COLUMN_SOURCE) || table_has(table, COLUMN_FIRST_SOURCE))) {
            check->place.line = table->sheet.header->line;
            return check_report(
                check, RULE_TRAFFIC_REPORT, NULL,
                "With the column %s, one visit may be in several rows, so they cannot be added.\n"
                "Download the report without that column or comparison.",
                QUOTE(table_cell(table, table->sheet.header, COLUMN_REPEATING)));
        }
    return check_report(
        check, RULE_TRAFFIC_REPORT, NULL,
        "This report does not count visits by their source, so it names no assistant.\n"
        "In Google Analytics, open Reports, Acquisition, Traffic acquisition. Set the first column "
        "to \"Session source / medium\", add \"Landing page\" with the plus sign, and download "
        "that as CSV.");
}

/* A person has one first source, so these rows alone may be added. */
static void merge_first_visits(TrafficImport *import, Arena *arena) {
    Referrals merged = {0};
    LIST_SET_EMPTY(arena, merged);
    FOR_EACH (row, import->referrals) {
        Referral *same = NULL;
        FOR_EACH (earlier, merged)
            same = text_equal(earlier->assistant, row->assistant) ? earlier : same;
        if (same) {
            same->sessions = figure_add(same->sessions, row->sessions);
            same->visitors = figure_add(same->visitors, row->visitors);
            same->key_events = figure_add(same->key_events, row->key_events);
        } else {
            *LIST_ADD(arena, merged) = *row;
        }
    }
    import->referrals = merged;
}

static bool read_ga4_table(const ExportTable *table, Ga4Notes notes, const ExportHints *hints,
                           TrafficImport *import, Check *check) {
    *import = (TrafficImport){.origin = ORIGIN_GA4,
                              .scope = notes.segment ? notes.segment : notes.property,
                              .by_first_visit = !table_has(table, COLUMN_SOURCE)};
    if (notes.property && notes.segment)
        import->scope = arena_printf(check->arena, "%s, %s", notes.property, notes.segment);
    ExportColumn source = import->by_first_visit ? COLUMN_FIRST_SOURCE : COLUMN_SOURCE;
    if (!read_referrals(table, source, notes.period, hints, import, check))
        return false;
    if (import->by_first_visit && !table_has(table, COLUMN_DATE) &&
        !table_has(table, COLUMN_LANDING_PAGE))
        merge_first_visits(import, check->arena);
    return true;
}

/* A comparison has a table for each period or segment, and each becomes an import. */
bool ga4_read(ExportTables tables, const ExportHints *hints, TrafficImports *imports,
              Check *check) {
    int best = 0;
    FOR_EACH (table, tables)
        best = MAX(best, rank_ga4(table));
    if (!best)
        return refuse_ga4(tables, check);
    Ga4Notes notes = {0};
    FOR_EACH (table, tables) {
        ga4_notes_update(&notes, table->notes, check->arena);
        if (rank_ga4(table) == best &&
            !read_ga4_table(table, notes, hints, LIST_ADD(check->arena, *imports), check))
            return false;
    }
    return true;
}

/* Matomo and Plausible title a list of sources as they do one of pages or countries. */
static bool lists_sources(const ExportTable *table) {
    FOR_EACH (row, table->sheet.rows) {
        g_autofree char *source = source_in(table_cell(table, row, COLUMN_LABEL));
        if (assistant_in(source) || domain_parse(source, &(Host){0}) ||
            sheet_find_word("|google|bing|", source))
            return true;
    }
    return false;
}

bool matomo_read(ExportTables tables, const ExportHints *hints, TrafficImports *imports,
                 Check *check) {
    /* Its reports overlap, so of several only the one with the most assistants is taken. */
    TrafficImport best = {0};
    FOR_EACH (table, tables) {
        TrafficImport import = {.origin = ORIGIN_MATOMO};
        if (!table_has(table, COLUMN_VISITS) || !lists_sources(table))
            continue;
        if (!read_referrals(table, COLUMN_LABEL, (DayRange){0}, hints, &import, check))
            return false;
        best = !best.file || import.referrals.count > best.referrals.count ? import : best;
    }
    if (best.file)
        *LIST_ADD(check->arena, *imports) = best;
    return best.file ||
           check_report(check, RULE_TRAFFIC_REPORT, NULL,
                        "This report does not count visits by their source, so it names no "
                        "assistant.\nIn Matomo, open Acquisition, then AI Assistants, or Websites "
                        "in an older version, and export that table as CSV.");
}

static const ExportTable *find_plausible_sources(ExportTables tables) {
    const ExportTable *found = NULL;
    FOR_EACH (table, tables) {
        if (table_has(table, COLUMN_SOURCE) || text_equal(table->name, "sources.csv"))
            return table;
        if (!found && !g_str_has_prefix(table->name, "utm_") && lists_sources(table))
            found = table;
    }
    return found;
}

/* A chart by months or weeks does not tell the last day. */
static bool read_plausible_period(ExportTables tables, const ExportHints *hints, DayRange *period,
                                  Check *check) {
    FOR_EACH (table, tables) {
        TableDays days;
        if (!table_has(table, COLUMN_DATE) || table->sheet.rows.count < 2)
            continue;
        check->place.file = table->file;
        if (!table_days(table, (DayRange){0}, hints, &days, check))
            return false;
        if (days.is_unbroken) {
            *period = days.all;
            break;
        }
    }
    return true;
}

bool plausible_read(ExportTables tables, const ExportHints *hints, TrafficImports *imports,
                    Check *check) {
    const ExportTable *table = find_plausible_sources(tables);
    if (!table)
        return check_report(check, RULE_TRAFFIC_REPORT, NULL,
                            "This report does not count visits by their source, so it names no "
                            "assistant.\nIn Plausible, export the dashboard, and give the whole "
                            "ZIP or its sources.csv.");
    DayRange period = {0};
    bool is_dated = table_has(table, COLUMN_SOURCE);
    TrafficImport *import = LIST_ADD(check->arena, *imports);
    import->origin = ORIGIN_PLAUSIBLE;
    return (is_dated || read_plausible_period(tables, hints, &period, check)) &&
           read_referrals(table, is_dated ? COLUMN_SOURCE : COLUMN_LABEL, period, hints, import,
                          check);
}
