#include "render/export/sources_json.h"

#include <string.h>

typedef struct {
    JsonWriter *json;
    bool is_public;
    Arena *arena;
} Writing;

static void put_count(JsonWriter *json, const char *name, uint32_t count, bool is_measured) {
    if (is_measured)
        json_put_int(json, name, count);
    else
        json_put_null(json, name);
}

static void put_owners(JsonWriter *json, const Citations *citations) {
    json_open_object(json, "owners");
    for (Owner owner = 0; owner < OWNERS; owner++) {
        const Counted *counted = counter_find(citations->owners, OWNER_NAMES[owner]);
        put_count(json, OWNER_NAMES[owner], counted ? counted->count : 0,
                  citations->answers && (owner != OWNER_CLIENT || citations->client_id));
    }
    json_close_object(json);
}

static void put_address(const Writing *writing, const char *name, const char *address) {
    json_put_text(writing->json, name,
                  writing->is_public
                      ? arena_strndup(writing->arena, address, strcspn(address, "?#"))
                      : address);
}

/* `noun` names the member that holds each one's key. */
static void put_places(const Writing *writing, const char *name, const char *noun,
                       const Counter *counter) {
    JsonWriter *json = writing->json;
    CountedList ranked = counter_rank(counter, writing->arena);
    json_open_list(json, name);
    FOR_EACH (each, ranked) {
        const Counted *counted = *each;
        json_open_object(json, NULL);
        put_address(writing, noun, counted->key);
        if (counted->text)
            put_address(writing, "url", counted->text);
        json_put_text(json, "owner", OWNER_NAMES[counted->kind]);
        json_put_int(json, "answers", counted->count);
        json_close_object(json);
    }
    json_close_list(json);
}

static void put_searching(JsonWriter *json, const Searching *searching) {
    json_open_list(json, "searching");
    FOR_EACH (searches, searching->surfaces) {
        json_open_object(json, NULL);
        json_put_text(json, "surface", searches->surface);
        json_put_int(json, "searched",
                     (int64_t)(searches->told.count - searches->unsearched.count));
        json_put_int(json, "unsearched", (int64_t)searches->unsearched.count);
        json_put_int(json, "unknown", (int64_t)searches->untold.count);
        json_close_object(json);
    }
    json_close_list(json);
}

static void put_searches(const Writing *writing, const Searching *searching) {
    JsonWriter *json = writing->json;
    if (writing->is_public) {
        json_put_null(json, "searches");
        return;
    }
    CountedList ranked = counter_rank(searching->queries, writing->arena);
    json_open_list(json, "searches");
    FOR_EACH (counted, ranked) {
        json_open_object(json, NULL);
        json_put_text(json, "query", (*counted)->text);
        json_put_int(json, "answers", (*counted)->count);
        json_close_object(json);
    }
    json_close_list(json);
}

void json_put_sources(JsonWriter *json, const Results *results, bool is_public) {
    const Citations *citations = results->citations;
    g_autoptr(Arena) arena = arena_new();
    Writing writing = {json, is_public, arena};
    json_open_object(json, "sources");
    json_put_int(json, "answers", citations->answers);
    put_count(json, "gapAnswers", citations->gap_answers,
              citations->answers && citations->client_id);
    put_owners(json, citations);
    put_places(&writing, "sites", "site", citations->sites);
    put_places(&writing, "pages", "page", citations->pages);
    put_places(&writing, "gaps", "page", citations->gaps);
    put_searching(json, results->searching);
    put_searches(&writing, results->searching);
    json_close_object(json);
}
