/* What only all the rows together can tell: the order of day and month, the engines, the repeats.
 */
#include "base/os/digest.h"
#include "base/phrase.h"
#include "base/text.h"
#include "workflow/import/engine_names.h"
#include "workflow/import/past_answers.h"

#include <inttypes.h>

#define SKIP "skip"
#define GIVE_ORDER                                                                          \
    "Give " NAME_FIELD_AS("dateOrder", "dmy") " if the day comes first, or " NAME_FIELD_AS( \
        "dateOrder", "mdy") " if the month does."

bool past_times_settle(PastRows rows, const DateOrder *given, Check *check) {
    const PastRow *against[DATE_ORDERS] = {0}, *unclear = NULL;
    FOR_EACH (row, rows) {
        const Micros *at = row->written.at;
        for (DateOrder order = 0; order < DATE_ORDERS; order++)
            against[order] = !against[order] && at[order] == NO_TIME ? row : against[order];
        unclear = !unclear && at[ORDER_DAY_FIRST] != at[ORDER_MONTH_FIRST] ? row : unclear;
    }
    DateOrder order = given                      ? *given
                      : against[ORDER_DAY_FIRST] ? ORDER_MONTH_FIRST
                                                 : ORDER_DAY_FIRST;
    if (against[order]) {
        check->place.line = against[order]->line;
        return check_report(
            check, RULE_TIMESTAMP, NULL, "This date cannot have the %s first, as %s.\n%s",
            order == ORDER_DAY_FIRST ? "day" : "month",
            given ? NAME_FIELD("dateOrder") " says"
                  : POINTER(check, "that of line %u has", against[ORDER_DAY_FIRST]->line),
            given ? "Correct one or the other." : "Write every date in the same way.");
    }
    if (unclear && !given && !against[ORDER_DAY_FIRST] && !against[ORDER_MONTH_FIRST]) {
        check->place.line = unclear->line;
        return check_report(
            check, RULE_SHEET_VALUE, NULL,
            "This date could be %s or %s, and no other row says which.\n" GIVE_ORDER,
            DAY_TEXT(time_day(unclear->written.at[ORDER_DAY_FIRST])),
            DAY_TEXT(time_day(unclear->written.at[ORDER_MONTH_FIRST])));
    }
    FOR_EACH (row, rows)
        row->at = row->written.at[order];
    return true;
}

/* What the last "NAME=SURFACE" with that name says, or NULL. */
static const char *find_said(TextList pairs, const char *name) {
    const char *said = NULL;
    FOR_EACH (pair, pairs) {
        const char *equals = strrchr(*pair, '=');
        if (equals && (size_t)(equals - *pair) == strlen(name) &&
            g_ascii_strncasecmp(*pair, name, strlen(name)) == 0)
            said = equals + 1;
    }
    return said;
}

static bool check_pairs(TextList pairs, Problems *problems) {
    g_autofree char *surfaces = text_list_join(text_list_from(PUBLIC_SURFACES), ", ");
    FOR_EACH (pair, pairs) {
        const char *equals = strrchr(*pair, '=');
        if (!equals || !(text_equal(equals + 1, SKIP) || surface_is_valid(equals + 1)))
            return problems_add(problems, RULE_USAGE, AT_FIELD("engine"),
                                "%s is not a name and a surface.\nAfter the name and \"=\", write "
                                "api/PROVIDER/imported, " SKIP ", or one of %s.",
                                QUOTE(*pair), surfaces);
    }
    return true;
}

static void leave_out(const TakenEngine *engine, const char *why, ImportResult *result,
                      Arena *arena) {
    *LIST_ADD(arena, result->left_out) = (LeftOut){
        arena_printf(arena, PHRASE("The engine %s %s."), QUOTE(engine->name), why), engine->rows};
}

static void settle_engine(TakenEngine *engine, CollectionMethod method, ImportResult *result,
                          Check *check) {
    EngineFinding finding = engine_name_find(engine->name, method, &engine->surface, check->arena);
    const char *name = text_shorten(engine->name, 80, check->arena);
    const char *way = method == METHOD_API ? PHRASE("an API") : PHRASE("a public page");
    if (finding == ENGINE_UNCLEAR)
        check_report(
            check, RULE_SHEET_VALUE, NULL,
            "It is unclear which engine %s is as %s, in %s.\nSay so, like " NAME_FIELD_AS(
                "engine", "%s=%s") ". Or leave its rows out with " NAME_FIELD_AS("engine",
                                                                                 "%s=" SKIP) ".",
            QUOTE(name), way, COUNTED((size_t)engine->rows, "row"), name,
            method == METHOD_API ? "api/PROVIDER/imported" : SURFACE_AI_MODE, name);
    if (finding != ENGINE_WITHOUT_SURFACE)
        return;
    leave_out(engine, POINTER(check, PHRASE("has no surface as %s"), way), result, check->arena);
    check_report(
        check, RULE_EXPORT_SKIPPED, NULL,
        "The engine %s has no surface as %s, which leaves out %s.\n"
        "If it was asked in another way, say so with " NAME_FIELD_AS("engine", "%s=SURFACE") ".",
        QUOTE(name), way, COUNTED((size_t)engine->rows, "row"), name);
}

bool past_engines_settle(PastAnswers *answers, ImportResult *result, Check *check) {
    const ImportRequest *request = answers->request;
    if (!check_pairs(request->engines, check->problems))
        return false;
    FOR_EACH (each, answers->engines) {
        TakenEngine *engine = &(*each)->taken;
        const char *said = find_said(request->engines, engine->name);
        if (!said && text_equal(engine->name, request->surface) && !request->method &&
            surface_is_valid(engine->name))
            said = engine->name;
        check->place = (*each)->first;
        (*each)->names_model = engine_name_is_model(engine->name);
        if (text_equal(said, SKIP))
            leave_out(engine, PHRASE("is skipped"), result, check->arena);
        else if (said)
            engine->surface = said;
        else if (request->method || (*each)->is_of_public_pages)
            settle_engine(engine, request->method ? *request->method : METHOD_PUBLIC_INTERFACE,
                          result, check);
        else
            return problems_add(
                check->problems, RULE_SHEET_VALUE, AT_FIELD("method"),
                "The file does not say how the engines were asked, and their APIs answer unlike "
                "their public pages.\nGive " NAME_FIELD_AS(
                    "method", "api") " for a script with "
                                     "keys, or " NAME_FIELD_AS(
                                         "method", "public_interface") " for what a visitor sees.");
        *LIST_ADD(check->arena, result->engines) = *engine;
    }
    return !check->errors;
}

static void set_id(PastRow *row, char *text) {
    g_strlcpy(row->id, digest_of_text(text).hex, sizeof row->id);
    g_free(text);
}

static int compare_rows(const void *first, const void *second) {
    const PastRow *a = first, *b = second;
    return a->at != b->at ? ORDER(a->at, b->at) : ORDER(a->order, b->order);
}

/* Stored captures hold these ids, so what goes into one never changes. It has whole seconds, and no
 * language, because two exports of one row may differ in those. */
void past_rows_identify(PastAnswers *answers, ImportResult *result) {
    PastRows rows = past_rows(answers);
    g_autoptr(Interner) alike = interner_new(), seen = interner_new();
    g_autofree uint32_t *repeats = g_new0(uint32_t, rows.count);
    guint kept = 0;
    FOR_EACH (row, rows) {
        const char *surface = row->engine->taken.surface;
        const char *market = row->question->asked.traits[TRAIT_MARKET];
        if (!surface)
            continue;
        set_id(row,
               g_strdup_printf("%" PRId64 "\n%s\n%s\n%s\n%s", row->at / MICROS_A_SECOND, surface,
                               row->question->wording, market ? market : "", row->id));
        g_autofree char *in_file = g_strdup_printf("%u %s", row->file, row->id);
        uint32_t repeat = ++repeats[interner_add(alike, in_file, NULL)];
        set_id(row, g_strdup_printf("%s %u", row->id, repeat));
        bool is_new = false;
        interner_add(seen, row->id, &is_new);
        result->already_filed += !is_new;
        if (is_new)
            rows.items[kept++] = *row;
    }
    g_array_sort(g_array_set_size(answers->rows, kept), compare_rows);
}
