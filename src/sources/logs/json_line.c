#include "sources/logs/line.h"

#include <string.h>

/* Inlined, the comparison with a known key needs no call, which saves a tenth of the time. */
__attribute__((always_inline)) static inline const JsonNode *member(const JsonNode *object,
                                                                    const char *key) {
    size_t length = strlen(key);
    if (!object || object->type != NODE_OBJECT)
        return NULL;
    JSON_FOR_EACH (child, object)
        if (child->key_length == length && memcmp(child->key, key, length) == 0)
            return child;
    return NULL;
}

/* Caddy gives each header as a list. */
static const char *text_of(const JsonNode *node) {
    if (node && node->type == NODE_LIST && node->length)
        node++;
    return node && node->type == NODE_TEXT ? node->text : "";
}

/* A number's size tells seconds from their thousandths, millionths and billionths. */
static bool read_time(const JsonNode *node, Micros *at) {
    if (!node || time_parse(text_of(node), at))
        return node != NULL;
    double number = node->type == NODE_NUMBER ? node->number : g_ascii_strtod(text_of(node), NULL);
    if (!(number >= 1e8 && number < 1e20))
        return false;
    *at = (Micros)(number < 1e11   ? number * 1e6
                   : number < 1e14 ? number * 1e3
                   : number < 1e17 ? number
                                   : number / 1e3);
    return true;
}

static bool read_status(const JsonNode *node, int *status) {
    if (!node || node->type != NODE_NUMBER || node->number < 0 || node->number > 999)
        return false;
    *status = (int)node->number;
    return true;
}

/* Caddy writes its own notes to the same place, and notes a failed request a second time. */
static LineKind read_caddy(const JsonNode *root, LogRequest *request) {
    const JsonNode *asked = member(root, "request"), *headers = member(asked, "headers");
    const char *logger = text_of(member(root, "logger"));
    if (!asked || (*logger && !g_str_has_prefix(logger, "http.log.access")))
        return LINE_OTHER;
    request->host = text_of(member(asked, "host"));
    request->method = text_of(member(asked, "method"));
    request->target = text_of(member(asked, "uri"));
    request->referer = text_of(member(headers, "Referer"));
    request->agent = text_of(member(headers, "User-Agent"));
    if (!read_time(member(root, "ts"), &request->at) ||
        !read_status(member(root, "status"), &request->status) || !*request->target)
        return LINE_UNREADABLE;
    return headers ? LINE_REQUEST : LINE_WITHOUT_AGENT;
}

/* Each of Cloudflare's customers chooses the fields. */
static LineKind read_cloudflare(const JsonNode *root, LogRequest *request) {
    const JsonNode *target = member(root, "ClientRequestURI");
    const JsonNode *method = member(root, "ClientRequestMethod");
    const JsonNode *referer = member(root, "ClientRequestReferer");
    const JsonNode *agent = member(root, "ClientRequestUserAgent");
    request->host = text_of(member(root, "ClientRequestHost"));
    request->method = method ? text_of(method) : "GET";
    request->target = text_of(target ? target : member(root, "ClientRequestPath"));
    request->referer = referer ? text_of(referer) : NULL;
    request->agent = text_of(agent);
    if (!read_time(member(root, "EdgeStartTimestamp"), &request->at) ||
        !read_status(member(root, "EdgeResponseStatus"), &request->status) || !*request->target)
        return LINE_UNREADABLE;
    return agent ? LINE_REQUEST : LINE_WITHOUT_AGENT;
}

LineKind log_read_json(const char *line, const char *end, JsonParser *parser, LogRequest *request) {
    const JsonNode *root;
    if (json_parser_parse(parser, line, (size_t)(end - line), &root) != PARSE_OK)
        return LINE_UNREADABLE;
    return member(root, "ts") ? read_caddy(root, request) : read_cloudflare(root, request);
}
