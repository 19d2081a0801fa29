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
} ConversationSplitter;

static bool refuse(const ConversationSplitter *splitter, size_t line, const char *what) {
    return problems_add(splitter->problems, RULE_CAPTURE_UNREADABLE, (Place){splitter->name, line},
                        "%s.\nGive the ZIP that ChatGPT sends from Settings, Data controls, "
                        "Export, or the conversations.json in it, unchanged.",
                        what);
}

static bool read_piece(ConversationSplitter *splitter) {
    Place place = {splitter->name, splitter->piece_line};
    if (splitter->too_long ||
        json_has_too_many_values(splitter->piece->str, splitter->piece->len)) {
        problems_add(splitter->problems, RULE_EXPORT_SKIPPED, place,
                     "A conversation of more than %d MB or %s values was passed over.\n"
                     "If it answers a question of the panel, file that answer as a paste.",
                     CONVERSATION_MEGABYTES_MAX, NUMBER(JSON_VALUES_MAX));
        return true;
    }
    size_t line;
    json_auto_t *conversation = json_tree_parse(splitter->piece->str, splitter->piece->len, &line);
    if (!conversation)
        return refuse(splitter, place.line + line - 1, "A conversation is damaged: it is not JSON");
    if (json_at(conversation, "chat_messages"))
        return problems_add(splitter->problems, RULE_CAPTURE_UNREADABLE, IN_FILE(splitter->name),
                            "This is a Claude export, and only ChatGPT's can be read.\n"
                            "Copy each answer from Claude, and file it as a paste.");
    if (!json_at(conversation, "mapping"))
        return refuse(splitter, place.line, "This JSON is not a list of ChatGPT conversations");
    splitter->reading->conversations++;
    return chatgpt_conversation_read(conversation, splitter->questions, splitter->reading, place,
                                     splitter->problems);
}

static bool ends_with_list_key(const GString *piece) {
    static const char KEY[] = "\"conversations\"";
    size_t length = piece->len;
    while (length && strchr(" \t\r\n:", piece->str[length - 1]))
        length--;
    return length >= strlen(KEY) &&
           memcmp(piece->str + length - strlen(KEY), KEY, strlen(KEY)) == 0;
}

static void keep(ConversationSplitter *splitter, char byte) {
    if (splitter->piece->len < (size_t)CONVERSATION_MEGABYTES_MAX << 20)
        g_string_append_c(splitter->piece, byte);
    else
        splitter->too_long = true;
}

static bool cut_between(ConversationSplitter *splitter, char byte) {
    if (g_ascii_isspace(byte) || (byte == ',' && splitter->depth))
        return true;
    if (byte == '{' && !splitter->ended) {
        g_string_assign(splitter->piece, "{");
        splitter->piece_line = splitter->line;
        splitter->too_long = false;
        splitter->depth++;
    } else if (byte == '[' && !splitter->depth && !splitter->ended) {
        splitter->list_depth = splitter->depth = 1;
    } else if (byte == ']' && splitter->depth) {
        splitter->ended = --splitter->depth == 0;
        splitter->list_ended = true;
        splitter->list_depth = 0;
    } else {
        return refuse(splitter, splitter->line, "This is not a list of ChatGPT conversations");
    }
    return true;
}

static bool cut_within(ConversationSplitter *splitter, char byte) {
    if (splitter->in_text) {
        splitter->in_text = splitter->escaped || byte != '"';
        splitter->escaped = !splitter->escaped && byte == '\\';
    } else if (byte == '"') {
        splitter->in_text = true;
    } else if (byte == '[' || byte == '{') {
        if (++splitter->depth == 2 && byte == '[' && !splitter->list_depth &&
            ends_with_list_key(splitter->piece))
            splitter->list_depth = 2;
    } else if (byte == ']' || byte == '}') {
        keep(splitter, byte);
        splitter->ended = --splitter->depth == 0;
        return splitter->depth > splitter->list_depth || splitter->list_ended ||
               read_piece(splitter);
    }
    keep(splitter, byte);
    return true;
}

static bool cut_block(ConversationSplitter *splitter, const char *at, const char *end) {
    if (!splitter->depth && end - at >= 3 && memcmp(at, TEXT_BOM, 3) == 0)
        at += 3;
    for (; at < end; at++) {
        splitter->line += *at == '\n';
        if (!(splitter->depth > splitter->list_depth ? cut_within(splitter, *at)
                                                     : cut_between(splitter, *at)))
            return false;
    }
    return true;
}

bool chatgpt_export_read(ExportReading *reading, ExportBytes next, void *file, const char *name,
                         Problems *problems) {
    g_autoptr(GHashTable) questions = chatgpt_index_questions(reading->panel);
    g_autoptr(GString) piece = g_string_new("");
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    ConversationSplitter splitter = {reading, questions, problems, name, .line = 1, .piece = piece};
    ssize_t count;
    while ((count = next(file, block, BLOCK_BYTES, problems)) > 0)
        if (!cut_block(&splitter, block, block + count))
            return false;
    if (count < 0)
        return false;
    return splitter.ended || refuse(&splitter, splitter.line,
                                    splitter.depth ? "The file is cut short" : "The file is empty");
}
