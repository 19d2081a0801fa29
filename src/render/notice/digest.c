#include "render/notice/digest.h"

#include "base/text.h"
#include "render/export/overall_json.h"
#include "render/report/basis_notice.h"
#include "render/report/cells.h"
#include "render/report/joined_names.h"
#include "render/report/limitations.h"
#include "render/report/row_labels.h"

enum { CLAIMS_SHOWN = 3 };

typedef struct {
    const Results *results;
    const RunContext *context;
    RowLabels *labels;
    GString *text;
    Arena *arena;
} DigestText;

static const char *brand_name(const DigestText *digest, const SubjectConditions *subject) {
    const Tracked *tracked = roster_find(digest->context->roster, subject->subject_id);
    return notice_name(tracked ? tracked->subject.name : subject->subject_id, digest->arena);
}

static TextList engine_list(const DigestText *digest, TextList surfaces) {
    TextList names = {0};
    FOR_EACH (surface, surfaces)
        *LIST_ADD(digest->arena, names) =
            notice_name(row_labels_surface_name(digest->labels, *surface), digest->arena);
    return names;
}

static const char *engine_names(const DigestText *digest, TextList surfaces) {
    return names_text(engine_list(digest, surfaces), digest->arena);
}

/* The same subject and method in the comparison, or NULL. */
static const Overall *find_change(const Results *results, const Overall *overall) {
    return results->comparison ? overalls_find(results->comparison->overall, overall->subject)
                               : NULL;
}

static void put_place(const DigestText *digest, const Leaderboard *board) {
    if (!board->client)
        return;
    g_string_append_printf(digest->text, "Among %zu tracked brands it %s place %u",
                           board->brands.count, board->tied ? "shares" : "is in",
                           board->client->place);
    const RankedBrand *first = board->brands.items;
    if (first != board->client)
        g_string_append_printf(digest->text, ". %s leads, with %s",
                               brand_name(digest, first->subject),
                               percent_text(first->rate.rate, digest->arena));
    g_string_append(digest->text, ".\n");
}

static bool has_other_method(const Results *results, const Overall *overall) {
    FOR_EACH (other, results->overall)
        if (other != overall &&
            text_equal(other->subject->subject_id, overall->subject->subject_id) &&
            (other->surfaces.counted.count || other->surfaces.thin.count))
            return true;
    return false;
}

static void put_rate(const DigestText *digest, const Overall *overall) {
    MeanRate rate = overall->whole.rates[MAIN_MENTION];
    const char *brand = brand_name(digest, overall->subject);
    if (!rate.questions) {
        g_string_append_printf(
            digest->text, "%s has no overall figure %s: no engine answered enough questions.\n",
            brand,
            overall->subject->conditions.method == METHOD_API ? "for APIs" : "for public pages");
        return;
    }
    TextList engines = engine_list(digest, overall->surfaces.counted);
    bool leaves_out = overall->surfaces.thin.count || has_other_method(digest->results, overall);
    if (leaves_out)
        g_string_append_printf(digest->text, "On %s, ", joined_names(engines, digest->arena));
    g_string_append_printf(
        digest->text, "%s is mentioned in %s of answers (likely range %s), over %s", brand,
        percent_text(rate.rate, digest->arena), range_text(rate.range, digest->arena),
        COUNTED(rate.questions, "question"));
    if (!leaves_out)
        g_string_append_printf(digest->text, " on %s", names_text(engines, digest->arena));
    g_string_append(digest->text, ".\n");
    put_place(digest, &overall->whole.leaderboards[MAIN_MENTION]);
}

static void put_change(const DigestText *digest, const Overall *overall) {
    Arena *arena = digest->arena;
    const Overall *compared = find_change(digest->results, overall);
    Change change = compared ? compared->whole.changes[MAIN_MENTION] : (Change){0};
    if (!change.questions) {
        g_string_append(digest->text,
                        "It cannot be compared with the cycle before: too few questions were "
                        "answered in both, by the same engine and model.\n");
        return;
    }
    g_string_append_printf(
        digest->text,
        "Since the cycle before it went from %s to %s: %s points (likely range %s to %s), on %s",
        percent_text(change.before, arena), percent_text(change.after, arena),
        signed_text(change.change, arena), signed_text(change.range.low, arena),
        signed_text(change.range.high, arena), COUNTED(change.questions, "shared question"));
    if (text_list_without(overall->surfaces.counted, compared->surfaces.counted, arena).count)
        g_string_append_printf(digest->text, " and only %s",
                               engine_names(digest, compared->surfaces.counted));
    g_string_append(digest->text,
                    !change_is_notable(change)
                        ? ". That is no larger than answers often vary by themselves.\n"
                    : change.change > 0 ? ". That is a notable rise.\n"
                                        : ". That is a notable fall.\n");
}

static void put_overall(const DigestText *digest, const Overall *overall) {
    put_rate(digest, overall);
    if (digest->results->comparison && overall->whole.rates[MAIN_MENTION].questions)
        put_change(digest, overall);
    if (overall->surfaces.thin.count)
        g_string_append_printf(digest->text, "Left out, for answering too few questions: %s.\n",
                               engine_names(digest, overall->surfaces.thin));
    if (overall->surfaces.silent.count)
        g_string_append_printf(digest->text, "Left out, for giving no answer: %s.\n",
                               engine_names(digest, overall->surfaces.silent));
    g_string_append_c(digest->text, '\n');
}

static bool is_clients(const Results *results, const Overall *overall) {
    return text_equal(overall->subject->subject_id, results->client_id);
}

static void put_figures(const DigestText *digest) {
    static const char *const WHY_UNCOMPARED[] = {
        [UNCOMPARED_FIRST] = "this is the first",
        [UNCOMPARED_UNREAD] = "it could not be read",
        [UNCOMPARED_EMPTY] = "one of the two has no answer",
        [UNCOMPARED_PANEL] = "it asked other questions",
        [UNCOMPARED_OVERLAP] = "the two overlap",
    };
    const Results *results = digest->results;
    size_t length = digest->text->len;
    FOR_EACH (overall, results->overall)
        if (is_clients(results, overall))
            put_overall(digest, overall);
    if (digest->text->len == length)
        g_string_append(digest->text,
                        "Nothing was measured: this cycle has no answer that counts.\n\n");
    else if (!results->comparison)
        g_string_append_printf(digest->text,
                               "There is no comparison with an earlier cycle: %s.\n\n",
                               WHY_UNCOMPARED[results->uncompared]);
    else if (results->comparison->late_answers)
        g_string_append_printf(digest->text, "%s\n\n",
                               limitation_of_late_answers(results->comparison, digest->arena));
}

static bool is_change_provisional(const Results *results) {
    return results->comparison && results->comparison->run_contexts[BEFORE].provisional;
}

static void put_basis(const DigestText *digest) {
    if (!digest->results->report->totals.valid)
        return;
    const char *checked = who_checked(digest->results, true, digest->arena).line;
    if (checked)
        g_string_append_printf(digest->text, "%s\n", checked);
    if (checked && digest->context->provisional)
        g_string_append_printf(digest->text,
                               "Provisional: no sample has checked the labels of %s.\n",
                               COUNTED(digest->context->provisional, "answer"));
    else if (digest->context->provisional)
        g_string_append_printf(digest->text,
                               "Provisional: a program labelled %s that no person has reviewed.\n",
                               COUNTED(digest->context->provisional, "answer"));
    else if (is_change_provisional(digest->results))
        g_string_append(digest->text,
                        "The change is provisional: the cycle before is not fully reviewed.\n");
    else if (!checked)
        g_string_append(digest->text, "A person reviewed every answer of this cycle.\n");
}

static void put_wrong_claims(const DigestText *digest, const DigestedCycle *cycle) {
    size_t count = cycle->newly_wrong.count;
    for (size_t i = 0; i < MIN(count, CLAIMS_SHOWN); i++) {
        const DigestedClaim *claim = &cycle->newly_wrong.items[i];
        g_string_append_printf(digest->text, "A newly wrong claim, in %s of %s: “%s”\n",
                               NUMBER(claim->answers.count), COUNTED(claim->answers.of, "answer"),
                               notice_name(claim->words, digest->arena));
    }
    if (count > CLAIMS_SHOWN)
        g_string_append_printf(digest->text, "The Claims page has %s more.\n",
                               NUMBER(count - CLAIMS_SHOWN));
    if (cycle->are_claims_unread)
        g_string_append(digest->text, "The claims could not be read. The Claims page says why.\n");
    if (count || cycle->are_claims_unread)
        g_string_append_c(digest->text, '\n');
}

static void put_claim_details(JsonWriter *json, const DigestedCycle *cycle) {
    if (cycle->are_claims_unread) {
        json_put_null(json, "wrongClaims");
        return;
    }
    json_open_list(json, "wrongClaims");
    FOR_EACH (claim, cycle->newly_wrong) {
        json_open_object(json, NULL);
        json_put_text(json, "id", claim->id);
        json_put_text(json, "claim", claim->words);
        json_put_int(json, "carrying", claim->answers.count);
        json_put_int(json, "answers", claim->answers.of);
        json_close_object(json);
    }
    json_close_list(json);
}

static void put_overall_details(JsonWriter *json, const Results *results, const Overall *overall) {
    const Overall *compared = find_change(results, overall);
    Change change = compared ? compared->whole.changes[MAIN_MENTION] : (Change){0};
    MeanRate rate = overall->whole.rates[MAIN_MENTION];
    const Leaderboard *board = &overall->whole.leaderboards[MAIN_MENTION];
    json_open_object(json, NULL);
    json_put_text(json, "collectionMethod", METHOD_NAMES[overall->subject->conditions.method]);
    json_put_texts(json, "surfaces", overall->surfaces.counted);
    json_put_texts(json, "thin", overall->surfaces.thin);
    json_put_texts(json, "silent", overall->surfaces.silent);
    json_put_int(json, "questions", rate.questions);
    json_put_number(json, "rate", rate.rate);
    json_put_range(json, rate.range);
    json_put_count(json, "place", board->client ? board->client->place : 0);
    json_put_count(json, "brands", (int64_t)board->brands.count);
    if (change.questions)
        json_put_change(json, "change", change);
    else
        json_put_null(json, "change");
    json_put_bool(json, "notable", change.questions && change_is_notable(change));
    json_close_object(json);
}

static const char *details_of(const DigestedCycle *cycle, const RunContext *context, Arena *arena) {
    const Results *results = cycle->results;
    g_autoptr(GString) text = g_string_new("");
    JsonWriter json = json_writer(text, JSON_ONE_LINE);
    json_open_object(&json, NULL);
    json_put_text(&json, "cycle", cycle->name);
    json_put_text(&json, "subjectId", results->client_id);
    json_put_bool(&json, "sample", results->report->panel->sample);
    json_put_text(&json, "basis", BASIS_NAMES[context->basis]);
    json_put_bool(&json, "provisional", context->provisional || is_change_provisional(results));
    json_put_text(&json, "report", cycle->report_dir);
    json_open_list(&json, "mention");
    FOR_EACH (overall, results->overall)
        if (is_clients(results, overall))
            put_overall_details(&json, results, overall);
    json_close_list(&json);
    put_claim_details(&json, cycle);
    json_close_object(&json);
    return arena_strdup(arena, text->str);
}

Notice notice_of_digest(const DigestedCycle *cycle, Micros now, Arena *arena) {
    /* It is the same whichever page sends it. */
    Language outer = language_in_use();
    language_use(LANGUAGE_ENGLISH);
    const Report *report = cycle->results->report;
    g_autoptr(GString) text = g_string_new("");
    DigestText digest = {cycle->results, observation_set_run_context(report->attempts),
                         row_labels_new(arena), text, arena};
    for (uint32_t i = 0; i < observation_set_subject_conditions_count(report->attempts); i++)
        row_labels_add(digest.labels, observation_set_subject_conditions(report->attempts, i),
                       true);
    g_string_append_printf(text, "%s, cycle %s\n\n", notice_name(cycle->client_name, arena),
                           notice_name(cycle->name, arena));
    if (report->panel->sample)
        g_string_append(text,
                        "Sample data: these figures are invented, and are not a measurement.\n\n");
    put_figures(&digest);
    put_wrong_claims(&digest, cycle);
    put_basis(&digest);
    g_string_append(text, cycle->report_dir ? "The report is in " : "The cycle is in ");
    text_append_visible(text, cycle->report_dir ? cycle->report_dir : cycle->dir);
    g_string_append_c(text, '\n');
    row_labels_free(digest.labels);
    language_use(outer);
    return (Notice){NOTICE_DIGEST,
                    arena_printf(arena, "geoloop digest, %s%s", DAY_TEXT(time_day(now)),
                                 report->panel->sample ? " (sample data)" : ""),
                    arena_strdup(arena, text->str), details_of(cycle, digest.context, arena)};
}
