#include "base/json_parser.h"

#include <cstdlib>
#include <simdjson.h>
#include <vector>

using simdjson::dom::element;
using simdjson::dom::element_type;

static_assert(JSON_PADDING >= simdjson::SIMDJSON_PADDING);

struct JsonParser {
    simdjson::dom::parser parser;
    std::vector<JsonNode> nodes;
};

namespace {

bool flatten(std::vector<JsonNode> &nodes, std::string_view key, element value, int depth);

bool flatten_children(std::vector<JsonNode> &nodes, element parent, int depth) {
    if (depth == JSON_DEPTH_MAX)
        return false;
    size_t self = nodes.size() - 1;
    uint32_t count = 0;
    bool fits = true;
    if (parent.is_array()) {
        simdjson::dom::array items = parent.get_array().value_unsafe();
        for (auto at = items.begin(), end = items.end(); fits && at != end; ++at, ++count)
            fits = flatten(nodes, {}, *at, depth + 1);
    } else {
        simdjson::dom::object members = parent.get_object().value_unsafe();
        for (auto at = members.begin(), end = members.end(); fits && at != end; ++at, ++count)
            fits = flatten(nodes, at.key(), at.value(), depth + 1);
    }
    nodes[self].length = count;
    nodes[self].span = static_cast<uint32_t>(nodes.size() - self);
    return fits;
}

bool flatten(std::vector<JsonNode> &nodes, std::string_view key, element value, int depth) {
    JsonNode &node = nodes.emplace_back();
    node.key = key.data();
    node.key_length = static_cast<uint32_t>(key.size());
    node.span = 1;
    switch (value.type()) {
    case element_type::STRING:
        node.type = NODE_TEXT;
        node.text = value.get_c_str().value_unsafe();
        node.length = static_cast<uint32_t>(value.get_string_length().value_unsafe());
        return true;
    case element_type::ARRAY:
    case element_type::OBJECT:
        node.type = value.is_array() ? NODE_LIST : NODE_OBJECT;
        return flatten_children(nodes, value, depth);
    case element_type::NULL_VALUE:
        node.type = NODE_NULL;
        return true;
    case element_type::BOOL:
        node.type = NODE_BOOL;
        node.number = value.get_bool().value_unsafe() ? 1 : 0;
        return true;
    default:
        node.type = NODE_NUMBER;
        node.number = value.get_double().value_unsafe();
        return true;
    }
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
    parser->nodes.clear();
    if (!flatten(parser->nodes, {}, value, 0))
        return PARSE_TOO_DEEP;
    *root = parser->nodes.data();
    return PARSE_OK;
}
