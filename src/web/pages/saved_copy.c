/* saved-copy?url=ADDRESS&at=MICROSECONDS: one fetch, as text. With `source`, its bytes. */
#include "base/phrase.h"
#include "base/text.h"
#include "render/explore/cited_page.h"
#include "render/report/day_words.h"
#include "web/parts/fetched_view.h"

enum { LINES_SHOWN = 5000, LINE_CHARACTERS_MAX = 5000 };

static const FetchedPage *find_fetch(const WebRequest *request, const Fetches *fetches) {
    const char *url = request_text(request, "url"), *at = request_text(request, "at");
    Micros sought = at ? g_ascii_strtoll(at, NULL, 10) : 0;
    const FetchedPage *found = NULL;
    FOR_EACH (fetch, fetches->all)
        if (fetch->at.at == sought && text_equal(fetch->url, url))
            found = fetch;
    return found;
}

static json_t *describe_headers(const FetchedPage *fetch) {
    const struct {
        const char *name;
        TextList values;
    } headers[] = {
        {"Content-Type", {(const char *[]){fetch->content_type}, fetch->content_type != NULL}},
        {"Cf-Mitigated", {(const char *[]){fetch->mitigated}, fetch->mitigated != NULL}},
        {"X-Robots-Tag", fetch->robots_tags},
        {"Link", fetch->links}};
    json_t *list = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        FOR_EACH (value, headers[i].values)
            json_array_append_new(list, json_pack("{s:s, s:o}", "name", headers[i].name, "value",
                                                  template_text(*value)));
    }
    return list;
}

/* Lines end as they do for the reader of robots.txt, so that their numbers agree. */
static void add_lines(json_t *values, const char *text, Arena *arena) {
    json_t *lines = json_array();
    while (*text && json_array_size(lines) < LINES_SHOWN) {
        size_t length = strcspn(text, "\r\n");
        const char *line = arena_take(arena, g_utf8_make_valid(text, (gssize)length));
        json_array_append_new(
            lines, json_pack("{s:I, s:o}", "number", (json_int_t)json_array_size(lines) + 1, "text",
                             template_text(text_shorten(line, LINE_CHARACTERS_MAX, arena))));
        text += length;
        text += text[0] == '\r' && text[1] == '\n' ? 2 : *text != '\0';
    }
    json_object_update_new(values,
                           json_pack("{s:b, s:o, s:b}", "hasLines", json_array_size(lines) > 0,
                                     "lines", lines, "hasMoreLines", *text != '\0'));
}

static void add_content(json_t *values, const FetchedPage *fetch, const char *body, Arena *arena) {
    if (fetch->purpose == FETCH_FOR_ROBOTS) {
        json_object_set_new(values, "isNumbered", json_true());
        add_lines(values, body, arena);
        return;
    }
    ExaminedPage page = {.fetch = fetch};
    PageReading reading = fetched_page_read(fetch, &page.state, arena);
    json_object_update_new(values,
                           json_pack("{s:o, s:s?}", "pageTitle", template_text(reading.title),
                                     "whyUnread", cited_page_why_unread(&page, arena)));
    add_lines(values, reading.text ? reading.text : "", arena);
}

static void get(WebRequest *request) {
    Arena *arena = request->arena;
    Fetches fetches = fetched_view_fetches(request);
    const FetchedPage *fetch = find_fetch(request, &fetches);
    size_t length = 0;
    const char *body = fetch ? fetches_load_body(fetch, &length, arena, request->problems) : NULL;
    if (!body)
        return;
    if (request_field(request, "source")) {
        request->is_foreign = true;
        request_send(request, 200, "text/plain; charset=utf-8", body, length);
        return;
    }
    json_t *values = json_pack(
        "{s:o, s:o, s:s, s:s, s:s?, s:o, s:o, s:s?}", "url", template_text(fetch->url), "finalUrl",
        template_text(fetch->final_url), "day", day_words_with_year(fetch->at.at, arena), "time",
        arena_strndup(arena, TIME_TEXT(fetch->at.at) + strlen("2026-09-10T"), strlen("10:00")),
        "status", fetch->status ? NUMBER((size_t)fetch->status) : NULL, "fault",
        template_text(phrase_translate(fetch->fault, arena)), "headers", describe_headers(fetch),
        "source",
        length ? request_address(request, "%s&source=1", saved_copy_path(fetch, arena)) : NULL);
    add_content(values, fetch, body, arena);
    request_show(request, "saved_copy", TR("Saved copy"), values);
}

const Route ROUTE_SAVED_COPY = {"saved-copy", .role = ROLE_VIEWER, .get = get};
