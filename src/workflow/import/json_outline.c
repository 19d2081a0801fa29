#include "workflow/import/json_outline.h"

#include "base/interner.h"
#include "base/json/tree.h"
#include "base/text.h"

enum { BLOCK = 256 * 1024, KEY_BYTES_MAX = 200, NODES_MAX = 500000 };

typedef struct {
    OutlineNode *node;
    bool is_object;
    int64_t start;
    size_t line;
} Frame;

struct JsonOutline {
    const Spool *bytes;
    Check *check;
    Interner *places; /* a node's parent and key */
    OutlineNodes nodes;
    OutlineNodes lists;

    /* Of one pass. */
    Frame frames[JSON_DEPTH_MAX + 1];
    size_t depth, line;
    bool in_text, is_escaped, expects_key;
    char key[KEY_BYTES_MAX + 1]; /* as written, in its quotes */
    size_t key_length;
    OutlineVisit visit;
    void *context;
};

static bool refuse(const JsonOutline *outline, Rule rule, const char *fault) {
    outline->check->place.line = outline->line;
    return check_report(outline->check, rule, NULL,
                        "The JSON %s.\nExport it again, or mend it in an editor.", fault);
}

static const char *decode_key(const JsonOutline *outline) {
    g_autoptr(json_t) key = json_loadb(outline->key, outline->key_length, JSON_DECODE_ANY, NULL);
    return arena_strdup(outline->check->arena, json_is_string(key) ? json_string_value(key) : "");
}

/* Of the value that comes next in the innermost list or object. NULL after a problem. */
static OutlineNode *next_node(JsonOutline *outline) {
    const Frame *frame = &outline->frames[outline->depth];
    char place[sizeof(void *) + KEY_BYTES_MAX];
    size_t length = frame->is_object ? outline->key_length : 0;
    memcpy(place, (const void *)&frame->node, sizeof(void *));
    memcpy(place + sizeof(void *), outline->key, length);
    bool is_new = false;
    uint32_t number = interner_add_bytes(outline->places, place, sizeof(void *) + length, &is_new);
    if (number >= NODES_MAX)
        return refuse(outline, RULE_LIMIT, "has more than 500,000 different names"), NULL;
    if (!is_new)
        return outline->nodes.items[number];
    Arena *arena = outline->check->arena;
    OutlineNode *node = *LIST_ADD(arena, outline->nodes) = ARENA_NEW(arena, OutlineNode, 1);
    *node = (OutlineNode){frame->node, frame->is_object ? decode_key(outline) : NULL};
    if (node->key && !frame->node->key) {
        if (!frame->node->keys.count)
            *LIST_ADD(arena, outline->lists) = frame->node;
        *LIST_ADD(arena, frame->node->keys) = node->key;
    }
    return node;
}

static bool open_frame(JsonOutline *outline, bool is_object, int64_t offset) {
    if (outline->depth == JSON_DEPTH_MAX)
        return refuse(outline, RULE_LIMIT, "is nested more than 64 deep");
    OutlineNode *node = next_node(outline);
    outline->frames[++outline->depth] = (Frame){node, is_object, offset, outline->line};
    outline->expects_key = is_object;
    return node != NULL;
}

static bool close_frame(JsonOutline *outline, bool is_object, int64_t offset) {
    const Frame *frame = &outline->frames[outline->depth];
    if (!outline->depth || frame->is_object != is_object)
        return refuse(outline, RULE_JSON_SYNTAX, "closes a bracket that is not open");
    outline->depth--;
    outline->expects_key = false;
    return !is_object || !frame->node->data ||
           outline->visit(frame->node,
                          (FileRange){frame->start, (size_t)(offset + 1 - frame->start)},
                          frame->line, outline->context);
}

static bool follow_text(JsonOutline *outline, char byte) {
    if (outline->expects_key && outline->key_length < KEY_BYTES_MAX)
        outline->key[outline->key_length++] = byte;
    if (byte == '\n')
        return refuse(outline, RULE_JSON_SYNTAX, "has a text that no quote closes on its line");
    outline->in_text = byte != '"' || outline->is_escaped;
    outline->is_escaped = byte == '\\' && !outline->is_escaped;
    if (outline->in_text || !outline->expects_key)
        return true;
    outline->expects_key = false;
    return outline->visit || outline->frames[outline->depth].node->key || next_node(outline);
}

static bool follow(JsonOutline *outline, char byte, int64_t offset) {
    if (outline->in_text)
        return follow_text(outline, byte);
    if (byte == '{' || byte == '[')
        return open_frame(outline, byte == '{', offset);
    if (byte == '}' || byte == ']')
        return close_frame(outline, byte == '}', offset);
    outline->line += byte == '\n';
    if (byte == ',')
        outline->expects_key = outline->frames[outline->depth].is_object;
    else if (!outline->depth && !g_ascii_isspace(byte) && !(byte && strchr(TEXT_BOM, byte)))
        return refuse(outline, RULE_JSON_SYNTAX, "has something that is no object or list");
    outline->in_text = byte == '"';
    if (outline->in_text && outline->expects_key) {
        outline->key[0] = byte;
        outline->key_length = 1;
    }
    return true;
}

bool json_outline_walk(JsonOutline *outline, OutlineVisit visit, void *context) {
    g_autofree char *block = g_malloc(BLOCK);
    outline->visit = visit;
    outline->context = context;
    outline->line = 1;
    for (int64_t at = 0; at < spool_length(outline->bytes); at += BLOCK) {
        ssize_t got = spool_read_at(outline->bytes, block, BLOCK, at);
        if (got < 0)
            return fs_fail(outline->check->problems, "read", outline->check->place.file);
        for (ssize_t i = 0; i < got; i++)
            if (!follow(outline, block[i], at + i))
                return false;
    }
    outline->line = outline->frames[outline->depth].line;
    return !outline->depth ||
           refuse(outline, RULE_JSON_SYNTAX, "ends before the bracket on this line is closed");
}

JsonOutline *json_outline_read(const Spool *bytes, Check *check) {
    g_autoptr(JsonOutline) outline = g_new(JsonOutline, 1);
    *outline = (JsonOutline){bytes, check, interner_new()};
    outline->frames[0].node = ARENA_NEW(check->arena, OutlineNode, 1);
    return json_outline_walk(outline, NULL, NULL) ? g_steal_pointer(&outline) : NULL;
}

void json_outline_free(JsonOutline *outline) {
    interner_free(outline->places);
    g_free(outline);
}

OutlineNodes json_outline_lists(const JsonOutline *outline) {
    return outline->lists;
}
