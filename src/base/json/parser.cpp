#include "base/json/parser.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <simdjson.h>

using simdjson::dom::element;
using simdjson::dom::element_type;

static_assert(JSON_PADDING >= simdjson::SIMDJSON_PADDING);

struct JsonParser {
    simdjson::dom::parser parser;
    std::unique_ptr<JsonNode[]> nodes;
    size_t capacity = 0;
};

namespace {

/* Each of these fills nodes from `node` on, and gives the next free one; or null when too deep. */
JsonNode *flatten_children(JsonNode *node, element parent, int depth);

[[gnu::always_inline]] inline JsonNode *flatten(JsonNode *node, std::string_view key, element value,
                                                int depth) {
    *node = {key.data(), {nullptr}, static_cast<uint32_t>(key.size()), 0, 1, NODE_NULL};
    std::string_view text;
    if (value.get(text) == simdjson::SUCCESS) {
        node->type = NODE_TEXT;
        node->text = text.data();
        node->length = static_cast<uint32_t>(text.size());
    } else if (value.is_array() || value.is_object()) {
        return depth == JSON_DEPTH_MAX ? nullptr : flatten_children(node, value, depth + 1);
    } else if (value.is_bool()) {
        node->type = NODE_BOOL;
        node->number = value.get_bool().value_unsafe() ? 1 : 0;
    } else if (!value.is_null()) {
        node->type = NODE_NUMBER;
        node->number = value.get_double().value_unsafe();
    }
    return node + 1;
}

JsonNode *flatten_children(JsonNode *node, element parent, int depth) {
    JsonNode *next = node + 1;
    uint32_t count = 0;
    if (parent.is_array()) {
        simdjson::dom::array items = parent.get_array().value_unsafe();
        for (auto at = items.begin(), end = items.end(); next && at != end; ++at, ++count)
            next = flatten(next, {}, *at, depth);
    } else {
        simdjson::dom::object members = parent.get_object().value_unsafe();
        for (auto at = members.begin(), end = members.end(); next && at != end; ++at, ++count)
            next = flatten(next, at.key(), at.value(), depth);
    }
    node->type = parent.is_array() ? NODE_LIST : NODE_OBJECT;
    node->length = count;
    node->span = next ? static_cast<uint32_t>(next - node) : 0;
    return next;
}

/* Every value but the first follows a comma or a bracket, and those were counted. */
void make_room(JsonParser *parser, size_t length) {
    size_t most = std::min<size_t>(length / 2, JSON_VALUES_MAX) + 1;
    if (most <= parser->capacity)
        return;
    parser->nodes.reset(new JsonNode[most]);
    parser->capacity = most;
}

} // namespace

bool json_has_too_many_values(const char *text, size_t length) {
    if (length < JSON_VALUES_MAX)
        return false;
    size_t values = 0;
    bool quoted = false;
    for (size_t i = 0; i < length && values <= JSON_VALUES_MAX; i++) {
        if (text[i] == '"')
            quoted = !quoted;
        else if (quoted)
            i += text[i] == '\\';
        else
            values += text[i] == ',' || text[i] == '[' || text[i] == '{';
    }
    return values > JSON_VALUES_MAX;
}

JsonParser *json_parser_new(void) {
    return new JsonParser;
}

void json_parser_free(JsonParser *parser) {
    delete parser;
}

void json_parser_shrink(JsonParser *parser) {
    constexpr size_t ORDINARY_BYTES_MAX = 1 << 20;
    if (parser->parser.capacity() > ORDINARY_BYTES_MAX)
        *parser = JsonParser();
}

ParseResult json_parser_parse(JsonParser *parser, const char *text, size_t length,
                              const JsonNode **root) {
    if (length > JSON_BYTES_MAX)
        return PARSE_TOO_LONG;
    if (json_has_too_many_values(text, length))
        return PARSE_TOO_MANY_VALUES;
    element value;
    simdjson::error_code error = parser->parser.parse(text, length, false).get(value);
    if (error == simdjson::MEMALLOC)
        std::abort(); // as GLib does, and never to be mistaken for a fault in the text
    if (error)
        return error == simdjson::DEPTH_ERROR ? PARSE_TOO_DEEP : PARSE_MALFORMED;
    make_room(parser, length);
    if (!flatten(parser->nodes.get(), {}, value, 0))
        return PARSE_TOO_DEEP;
    *root = parser->nodes.get();
    return PARSE_OK;
}
