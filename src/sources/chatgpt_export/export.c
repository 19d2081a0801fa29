/* Cuts the file into conversations, so that memory does not grow with the archive.
 * No message here quotes the file, which is private. */
#include "sources/chatgpt_export/export.h"

#include "base/text.h"
#include "sources/chatgpt_export/conversation.h"

enum { CONVERSATION_MEGABYTES_MAX = 64, BLOCK_BYTES = 64 * 1024 };

typedef struct {
    ExportReading *reading;
    GHashTable *questions;
    Problems *problems;
    const char *name;
    size_t line;

    GString *piece; /* the conversation so far */
    size_t piece_line;
    bool too_long;
    size_t depth;
    size_t list_depth; /* of the conversations: 1 in a bare list, 2 in a wrapped one, else 0 */
    bool in_text;
    bool escaped;
    bool list_ended;
    bool ended;
} Cutter;

static bool refuse(const Cutter *cutter, size_t line, const char *what) {
    return problems_add(cutter->problems, RULE_CAPTURE_UNREADABLE, (Place){cutter->name, line},
                        "%s.\nGive the ZIP that ChatGPT sends from Settings, Data controls, "
                        "Export, or the conversations.json in it, unchanged.",
                        what);
}

static bool read_piece(Cutter *cutter) {
    Place place = {cutter->name, cutter->piece_line};
    if (cutter->too_long || json_has_too_many_values(cutter->piece->str, cutter->piece->len)) {
        problems_add(cutter->problems, RULE_EXPORT_SKIPPED, place,
                     "A conversation of more than %d MB or %s values was passed over.\n"
                     "If it answers a question of the panel, file that answer as a paste.",
                     CONVERSATION_MEGABYTES_MAX, NUMBER(JSON_VALUES_MAX));
        return true;
    }
    size_t line;
    json_auto_t *conversation = json_tree_parse(cutter->piece->str, cutter->piece->len, &line);
    if (!conversation)
        return refuse(cutter, place.line + line - 1, "A conversation is damaged: it is not JSON");
    if (json_at(conversation, "chat_messages"))
        return problems_add(cutter->problems, RULE_CAPTURE_UNREADABLE, IN_FILE(cutter->name),
                            "This is a Claude export, and only ChatGPT's can be read.\n"
                            "Copy each answer from Claude, and file it as a paste.");
    if (!json_at(conversation, "mapping"))
        return refuse(cutter, place.line, "This JSON is not a list of ChatGPT conversations");
    cutter->reading->conversations++;
    return chatgpt_conversation_read(conversation, cutter->questions, cutter->reading, place,
                                     cutter->problems);
}

static bool ends_with_list_key(const GString *piece) {
    static const char KEY[] = "\"conversations\"";
    size_t length = piece->len;
    while (length && strchr(" \t\r\n:", piece->str[length - 1]))
        length--;
    return length >= strlen(KEY) &&
           memcmp(piece->str + length - strlen(KEY), KEY, strlen(KEY)) == 0;
}

static void keep(Cutter *cutter, char byte) {
    if (cutter->piece->len < (size_t)CONVERSATION_MEGABYTES_MAX << 20)
        g_string_append_c(cutter->piece, byte);
    else
        cutter->too_long = true;
}

static bool cut_between(Cutter *cutter, char byte) {
    if (g_ascii_isspace(byte) || (byte == ',' && cutter->depth))
        return true;
    if (byte == '{' && !cutter->ended) {
        g_string_assign(cutter->piece, "{");
        cutter->piece_line = cutter->line;
        cutter->too_long = false;
        cutter->depth++;
    } else if (byte == '[' && !cutter->depth && !cutter->ended) {
        cutter->list_depth = cutter->depth = 1;
    } else if (byte == ']' && cutter->depth) {
        cutter->ended = --cutter->depth == 0;
        cutter->list_ended = true;
        cutter->list_depth = 0;
    } else {
        return refuse(cutter, cutter->line, "This is not a list of ChatGPT conversations");
    }
    return true;
}

static bool cut_within(Cutter *cutter, char byte) {
    if (cutter->in_text) {
        cutter->in_text = cutter->escaped || byte != '"';
        cutter->escaped = !cutter->escaped && byte == '\\';
    } else if (byte == '"') {
        cutter->in_text = true;
    } else if (byte == '[' || byte == '{') {
        if (++cutter->depth == 2 && byte == '[' && !cutter->list_depth &&
            ends_with_list_key(cutter->piece))
            cutter->list_depth = 2;
    } else if (byte == ']' || byte == '}') {
        keep(cutter, byte);
        cutter->ended = --cutter->depth == 0;
        return cutter->depth > cutter->list_depth || cutter->list_ended || read_piece(cutter);
    }
    keep(cutter, byte);
    return true;
}

static bool cut_block(Cutter *cutter, const char *at, const char *end) {
    if (!cutter->depth && end - at >= 3 && memcmp(at, TEXT_BOM, 3) == 0)
        at += 3;
    for (; at < end; at++) {
        cutter->line += *at == '\n';
        if (!(cutter->depth > cutter->list_depth ? cut_within(cutter, *at)
                                                 : cut_between(cutter, *at)))
            return false;
    }
    return true;
}

bool chatgpt_export_read(ExportReading *reading, ExportBytes next, void *file, const char *name,
                         Problems *problems) {
    g_autoptr(GHashTable) questions = chatgpt_index_questions(reading->panel);
    g_autoptr(GString) piece = g_string_new("");
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    Cutter cutter = {reading, questions, problems, name, .line = 1, .piece = piece};
    ssize_t count;
    while ((count = next(file, block, BLOCK_BYTES, problems)) > 0)
        if (!cut_block(&cutter, block, block + count))
            return false;
    if (count < 0)
        return false;
    return cutter.ended || refuse(&cutter, cutter.line,
                                  cutter.depth ? "The file is cut short" : "The file is empty");
}
