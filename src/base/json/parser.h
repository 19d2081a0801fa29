/* The fast JSON parser, simdjson, behind a C interface. One parser serves one thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    JSON_PADDING = 64, /* bytes that must be readable after the text */
    JSON_BYTES_MAX = 16 * 1024 * 1024,
    JSON_DEPTH_MAX = 64,
    JSON_VALUES_MAX = 1000000,
};

typedef enum { NODE_NULL, NODE_BOOL, NODE_NUMBER, NODE_TEXT, NODE_LIST, NODE_OBJECT } NodeType;

/* One value. Its children follow it in memory. Keys and text may hold NUL, and a key may repeat.
 * All texts lie in one buffer, in their order, and each is closed by a NUL. */
typedef struct {
    const char *key; /* inside an object */
    union {
        const char *text;
        double number; /* 0 or 1 for a boolean */
    };
    uint32_t key_length;
    uint32_t length; /* bytes of text, or the number of children */
    uint32_t span;   /* this node and all its descendants */
    NodeType type;
} JsonNode;

#define JSON_FOR_EACH(child, parent)                                                \
    for (const JsonNode *child = (parent) + 1; (child) < (parent) + (parent)->span; \
         (child) += (child)->span)

typedef enum {
    PARSE_OK,
    PARSE_MALFORMED,
    PARSE_TOO_LONG,
    PARSE_TOO_DEEP,
    PARSE_TOO_MANY_VALUES,
} ParseResult;

/* A parser spends memory on every value, so they are counted before it sees a long text. */
bool json_has_too_many_values(const char *text, size_t length);

typedef struct JsonParser JsonParser;

JsonParser *json_parser_new(void);
void json_parser_free(JsonParser *parser);
/* Gives back the memory that a long text took, many times its size. */
void json_parser_shrink(JsonParser *parser);

/* Lends the root, until the parser's next use. */
ParseResult json_parser_parse(JsonParser *parser, const char *text, size_t length,
                              const JsonNode **root);

#ifdef __cplusplus
}
#endif
