#include "render/export/rivals_json.h"

#include "render/export/overall_json.h"
#include "render/export/row_json.h"

static void put_leaderboard(JsonWriter *json, const Overall *overall, MainMetric metric) {
    FOR_EACH (brand, overall->whole.leaderboards[metric].brands) {
        json_open_object(json, NULL);
        json_put_text(json, "collectionMethod", METHOD_NAMES[overall->subject->conditions.method]);
        json_put_text(json, "metric", metric_name(MAIN_METRICS[metric]));
        json_put_text(json, "subjectId", brand->subject->subject_id);
        json_put_int(json, "place", brand->place);
        json_put_int(json, "questions", brand->rate.questions);
        json_put_int(json, "answers", brand->rate.counts.of);
        json_put_number(json, "rate", brand->rate.rate);
        json_put_range(json, brand->rate.range);
        json_close_object(json);
    }
}

static void put_head_to_heads(JsonWriter *json, const Standings *standings) {
    FOR_EACH (head_to_head, standings->head_to_heads) {
        Tally own = tally_of(head_to_head->own), theirs = tally_of(head_to_head->theirs);
        json_open_object(json, NULL);
        json_put_row_key(json, &standings->client->group.key);
        json_put_text(json, "rivalId", head_to_head->rival->subject_id);
        for (size_t i = 0; i < MAIN_METRIC_COUNT; i++) {
            json_open_object(json, metric_name(MAIN_METRICS[i]));
            json_put_rate(json, "client", own.rates[MAIN_METRICS[i]], NULL);
            json_put_rate(json, "rival", theirs.rates[MAIN_METRICS[i]], NULL);
            json_close_object(json);
        }
        json_close_object(json);
    }
}

static void put_shares(JsonWriter *json, const Standings *standings) {
    FOR_EACH (share, standings->shares) {
        json_open_object(json, NULL);
        json_put_row_key(json, &(RowKey){BY_SUBJECT_CONDITIONS, share->brand});
        json_put_int(json, "answers", (int64_t)share->answers.count);
        json_put_rate(json, "share", share->mentions, NULL);
        json_close_object(json);
    }
}

static void put_loss(JsonWriter *json, const Loss *loss) {
    json_open_object(json, NULL);
    json_put_text(json, "promptId", loss->prompt->id);
    json_put_int(json, "answers", loss->answers);
    json_put_int(json, "recommended", loss->recommended);
    json_put_int(json, "lost", (int64_t)loss->lost.count);
    json_open_list(json, "winners");
    FOR_EACH (winner, loss->winners) {
        json_open_object(json, NULL);
        json_put_text(json, "subjectId", winner->rival->subject_id);
        json_put_int(json, "answers", winner->answers);
        json_close_object(json);
    }
    json_close_list(json);
    json_close_object(json);
}

static void put_mention_order(JsonWriter *json, const Results *results) {
    const MentionOrder *order = &results->mention_order;
    g_autoptr(Arena) arena = arena_new();
    json_open_object(json, "orderAnswers");
    json_put_int(json, "read", (int64_t)order->read);
    json_put_int(json, "unplaced", (int64_t)order->unplaced);
    json_put_int(json, "unread", (int64_t)order->skipped);
    json_close_object(json);
    json_open_list(json, "orderOfMention");
    FOR_EACH (row, results->report->summary) {
        if (row->group.key.subject_conditions->control)
            continue;
        NamedFirst named = named_first_of(order, row->group.attempts, arena);
        json_open_object(json, NULL);
        json_put_row_key(json, &row->group.key);
        json_put_rate(json, "namedFirst", named.rate, &named.spread);
        json_put_int(json, "named", (int64_t)named.named.count);
        json_put_number(json, "usualPlace", named.usual_place);
        json_close_object(json);
        arena_reset(arena);
    }
    json_close_list(json);
}

void json_put_rivals(JsonWriter *json, const Results *results) {
    const Rivalry *rivalry = &results->rivalry;
    json_open_object(json, "rivals");
    json_put_text(json, "clientId", results->client_id);
    json_open_list(json, "leaderboard");
    FOR_EACH (overall, results->overall)
        for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
            put_leaderboard(json, overall, metric);
    json_close_list(json);
    json_open_list(json, "headToHead");
    FOR_EACH (standings, rivalry->all_standings)
        put_head_to_heads(json, standings);
    json_close_list(json);
    json_open_list(json, "shares");
    FOR_EACH (standings, rivalry->all_standings)
        put_shares(json, standings);
    json_close_list(json);
    put_mention_order(json, results);
    json_put_int(json, "contestedQuestions", rivalry->contested);
    json_open_list(json, "lostQuestions");
    FOR_EACH (loss, rivalry->losses)
        put_loss(json, loss);
    json_close_list(json);
    json_close_object(json);
}
