#include "base/json/node.h"

#include "base/json/writer.h"
#include "base/text.h"

const char *json_copy_text(const char *text, size_t length, Arena *arena) {
    if (strlen(text) == length)
        return arena_strndup(arena, text, length);
    char *copy = arena_alloc(arena, length * 2 + 1);
    char *end = copy;
    for (size_t i = 0; i < length; i++) {
        if (text[i])
            *end++ = text[i];
        else
            end = stpcpy(end, TEXT_NUL);
    }
    return copy;
}

/* The text is sound JSON, in which a digit or a minus outside quotes can only start a number. */
static const char *next_number(const char *at) {
    for (bool quoted = false; quoted || !(*at == '-' || g_ascii_isdigit(*at)); at++) {
        quoted ^= *at == '"';
        at += *at == '\\';
    }
    return at;
}

static size_t number_length(const char *number) {
    return strspn(number, "0123456789+-.eE");
}

static const char *number_as_written(const JsonNode *node, JsonSource *source, Arena *arena) {
    if (!source->numbers) {
        source->numbers = ARENA_NEW(arena, const char *, source->root->span);
        const char *rest = source->text;
        for (size_t i = 0; i < source->root->span; i++) {
            if (source->root[i].type != NODE_NUMBER)
                continue;
            source->numbers[i] = next_number(rest);
            rest = source->numbers[i] + number_length(source->numbers[i]);
        }
    }
    const char *number = source->numbers[node - source->root];
    return arena_strndup(arena, number, number_length(number));
}

static void write_node(JsonWriter *writer, const char *key, const JsonNode *node,
                       JsonSource *source, Arena *arena) {
    bool is_list = node->type == NODE_LIST;
    if (node->type == NODE_NULL) {
        json_put_null(writer, key);
    } else if (node->type == NODE_BOOL) {
        json_put_bool(writer, key, node->number != 0);
    } else if (node->type == NODE_NUMBER && source) {
        json_put_raw(writer, key, number_as_written(node, source, arena));
    } else if (node->type == NODE_NUMBER) {
        json_put_number(writer, key, node->number);
    } else if (node->type == NODE_TEXT) {
        json_put_text(writer, key, json_copy_text(node->text, node->length, arena));
    } else {
        (is_list ? json_open_list : json_open_object)(writer, key);
        JSON_FOR_EACH (child, node)
            write_node(writer,
                       is_list ? NULL : json_copy_text(child->key, child->key_length, arena), child,
                       source, arena);
        (is_list ? json_close_list : json_close_object)(writer);
    }
}

const char *json_copy_value(const JsonNode *node, JsonSource *source, Arena *arena) {
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_ONE_LINE);
    write_node(&writer, NULL, node, source, arena);
    return arena_strndup(arena, text->str, text->len - (text->str[text->len - 1] == '\n'));
}
