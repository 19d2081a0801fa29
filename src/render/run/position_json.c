#include "render/run/position_views.h"

static void put_placing(JsonWriter *json, Placing placing) {
    json_put_text(json, "outcome", PLACING_NAMES[placing.outcome]);
    json_put_count(json, "position", placing.position);
    json_put_text(json, "url", placing.url);
    json_put_text(json, "host", placing.host);
    shape_write(json, "furtherDomain", &MAYBE_SHAPE, &placing.further_domain);
    json_put_count(json, "depth", placing.depth);
    shape_write(json, "unknownResults", placing.depth ? &TALLY_SHAPE : &COUNT_OR_NULL_SHAPE,
                &placing.unknown);
}

static void put_search(JsonWriter *json, const Search *search, const Tracked *tracked) {
    const Capture *capture = search->capture;
    json_open_object(json, NULL);
    json_put_text(json, "captureId", capture->id);
    json_put_text(json, "sessionId", capture->session_id);
    json_put_count(json, "sessionNumber", capture->session_number);
    json_put_text(json, "observedAt", capture->observed_at.text);
    put_placing(json, placing_of(capture, tracked));
    json_put_text(json, "reason", search_failure(capture));
    json_put_bool(json, "retried", search->retried);
    shape_write(json, "coverage", &DEPTH_SHAPE, &capture->coverage);
    shape_write(json, "confirmed", &LOCALE_SHAPE, &capture->context.confirmed);
    json_put_texts(json, "limitations", capture->limitations);
    json_close_object(json);
}

static void put_row(JsonWriter *json, TextList runs, const Keyword *keyword,
                    const Tracked *tracked) {
    json_open_object(json, NULL);
    json_put_text(json, "promptId", keyword->prompt->id);
    json_put_text(json, "promptText", keyword->prompt->text);
    json_put_text(json, "subjectId", tracked->subject.id);
    json_put_text(json, "subjectDomain", tracked->domain);
    shape_write(json, "requested", &LOCALE_SHAPE, &keyword->locale);
    json_open_list(json, "runs");
    for (size_t run = 0; run < runs.count; run++) {
        Searches searches = keyword_searches_in(keyword, run);
        json_open_object(json, NULL);
        json_put_text(json, "run", runs.items[run]);
        json_open_list(json, "searches");
        FOR_EACH (search, searches)
            put_search(json, search, tracked);
        json_close_list(json);
        json_close_object(json);
    }
    json_close_list(json);
    json_close_object(json);
}

void position_views_put_json(JsonWriter *json, const Positions *positions) {
    json_put_text(json, "panelVersion", positions->panel->version);
    json_put_texts(json, "runs", positions->runs);
    json_open_list(json, "rows");
    FOR_EACH (keyword, positions->keywords)
        FOR_EACH (tracked, positions->subjects)
            if (tracked_is_admitted(*tracked, keyword->prompt, positions->panel))
                put_row(json, positions->runs, keyword, *tracked);
    json_close_list(json);
    json_put_texts(json, "notCollected", positions->not_collected);
}
