#include "sources/common/service.h"

#include "base/json/tree.h"
#include "base/text.h"

json_t *service_parse(const Reply *reply) {
    size_t line;
    return json_tree_parse(reply->bytes, reply->length, &line);
}

bool item_is(const json_t *item, const char *type) {
    return text_equal(json_text_at(item, "type"), type);
}

json_t *service_extra(const Engine *engine) {
    return engine->extra ? json_loads(engine->extra, JSON_ALLOW_NUL, NULL) : NULL;
}

static void lay_over(json_t *members, json_t *extra) {
    const char *name;
    json_t *value;
    json_object_foreach (extra, name, value) {
        if (json_is_null(value)) {
            json_object_del(members, name);
        } else if (json_is_object(value)) {
            if (!json_is_object(json_object_get(members, name)))
                json_object_set_new(members, name, json_object());
            lay_over(json_object_get(members, name), value);
        } else {
            json_object_set(members, name, value);
        }
    }
}

void service_lay_extra(json_t *members, const Engine *engine) {
    g_autoptr(json_t) extra = service_extra(engine);
    lay_over(members, extra);
}

void service_check_extra(const Engine *engine, const char *const *fixed, Check *check) {
    g_autoptr(json_t) extra = service_extra(engine);
    for (; *fixed; fixed++)
        if (json_object_get(extra, *fixed))
            check_report(
                check, RULE_ENGINE_SETTINGS, NULL,
                NAME_FIELD(
                    "extra") " cannot set %s: each question is sent word for word, and answered "
                             "afresh.\nTake that member out.",
                QUOTE(*fixed));
    const json_t *stream = json_object_get(extra, "stream");
    if (stream && !json_is_null(stream) && !json_is_false(stream))
        check_report(
            check, RULE_ENGINE_SETTINGS, NULL,
            NAME_FIELD("extra") " cannot turn on \"stream\": only a whole reply can be read.\n"
                                "Take that member out.");
}

Advice service_advice(int http_status) {
    switch (http_status) {
    case 401:
    case 402:
    case 403:
    case 404:
    case 405:
    case 407:
    case 410:
        return ADVICE_STOP;
    case 429:
    case 503:
    case 529:
        return ADVICE_WAIT;
    case 408:
    case 409:
        return ADVICE_RETRY;
    default:
        return http_status >= 400 && http_status < 500 ? ADVICE_SETTLED : ADVICE_RETRY;
    }
}

static const char *describe_body(const Reply *reply) {
    const char *start = reply->bytes + strspn(reply->bytes, " \t\r\n");
    if (start == reply->bytes + reply->length)
        return reply->http_status ? "the reply is empty" : "no reply came";
    if (*start == '<')
        return "the reply is a web page, perhaps a proxy's, and not the service's JSON";
    return *start == '{' ? "the reply is cut off, or is not in the service's form"
                         : "the reply is not the service's JSON";
}

/* A gateway in front of a service words its errors in a form of its own. */
static const char *explain(const Reply *reply, Arena *arena) {
    static const char *const PATHS[] = {"error.message", "error", "message"};
    g_autoptr(json_t) tree = service_parse(reply);
    for (size_t i = 0; reply->http_status >= 400 && i < G_N_ELEMENTS(PATHS); i++) {
        const char *message = json_text_at(tree, PATHS[i]);
        if (message && !text_is_blank(message))
            return arena_strdup(arena, message);
    }
    return describe_body(reply);
}

Advice service_fail_unreadable(const Reply *reply, Capture *capture, Arena *arena) {
    const char *why = explain(reply, arena);
    capture->outcome = OUTCOME_FAILED;
    capture->reason =
        reply->http_status ? arena_printf(arena, "HTTP %d: %s", reply->http_status, why) : why;
    return service_advice(reply->http_status);
}
