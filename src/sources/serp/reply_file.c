#include "sources/serp/reply_file.h"

#include "base/span.h"
#include "base/text.h"

#define SPACE " \t\r\n"
#define TASKS_NAME "\"tasks\""

/* What stands around a reply's tasks is copied for each of them, and is a few hundred bytes. */
enum { ENVELOPE_BYTES_MAX = 4096 };

typedef struct {
    const char *text;
    bool (*take)(const SavedReply *reply, void *context);
    void *context;
    size_t counted; /* line breaks are counted up to here */
    size_t line;
} Splitter;

static size_t skip_space(const char *text, size_t at) {
    return at + strspn(text + at, SPACE);
}

/* The place of the first comma or closing bracket that is outside all strings and all brackets
 * opened from `at` on, or with `one_value` the place after the first value. `end` if there is none.
 * Only brackets are followed: whether it is JSON is left to the parser. */
static size_t scan(const char *text, size_t at, size_t end, bool one_value) {
    size_t depth = 0;
    for (bool quoted = false; at < end; at++) {
        char byte = text[at];
        if (quoted) {
            at += byte == '\\';
            quoted = byte != '"';
        } else if (byte == '"') {
            quoted = true;
        } else if (byte == '{' || byte == '[') {
            depth++;
        } else if (byte == '}' || byte == ']' || (byte == ',' && !depth)) {
            if (!depth)
                return one_value ? end : at;
            if (!--depth && one_value)
                return at + 1;
        }
    }
    return end;
}

/* Moves `item` to the next member or element inside the brackets of `whole`. It starts as {0}. */
static bool next_item(const char *text, Span whole, Span *item) {
    if (item->end && (item->end >= whole.end || text[item->end] != ','))
        return false;
    item->start = skip_space(text, (item->end ? item->end : whole.start) + 1);
    item->end = scan(text, item->start, whole.end, false);
    return item->start < item->end;
}

/* The list that is the member "tasks", or an empty span. */
static Span find_tasks(const char *text, Span reply) {
    for (Span member = {0}; text[reply.start] == '{' && next_item(text, reply, &member);) {
        if (!g_str_has_prefix(text + member.start, TASKS_NAME))
            continue;
        size_t start = member.start + strlen(TASKS_NAME);
        start += strspn(text + start, SPACE ":");
        if (start < member.end && text[start] == '[')
            return (Span){start, scan(text, start, member.end, true)};
    }
    return (Span){0};
}

static bool has_several(const char *text, Span list) {
    Span item = {0};
    size_t count = 0;
    while (list.end && count < 2 && next_item(text, list, &item))
        count++;
    return count == 2;
}

static size_t line_at(Splitter *splitter, size_t at) {
    for (; splitter->counted < at; splitter->counted++)
        splitter->line += splitter->text[splitter->counted] == '\n';
    return splitter->line;
}

static void append_span(GString *out, const char *text, Span span) {
    g_string_append_len(out, text + span.start, (gssize)(span.end - span.start));
}

static bool give(Splitter *splitter, Span reply, bool is_alone) {
    const char *text = splitter->text;
    size_t line = is_alone ? 0 : line_at(splitter, reply.start);
    Span tasks = find_tasks(text, reply);
    if (!has_several(text, tasks) || text[tasks.end - 1] != ']' ||
        reply.end - reply.start - (tasks.end - tasks.start) > ENVELOPE_BYTES_MAX) {
        g_autofree char *own = g_strndup(text + reply.start, reply.end - reply.start);
        return splitter->take(&(SavedReply){own, line}, splitter->context);
    }
    size_t number = 0;
    for (Span task = {0}; next_item(text, tasks, &task);) {
        g_autoptr(GString) own = g_string_new("");
        append_span(own, text, (Span){reply.start, tasks.start + 1});
        append_span(own, text, task);
        append_span(own, text, (Span){tasks.end - 1, reply.end});
        if (!splitter->take(&(SavedReply){own->str, line, ++number}, splitter->context))
            return false;
    }
    return true;
}

/* A line that opens with a brace always starts a reply, so one that is cut off costs no other. */
static bool give_in_turn(Splitter *splitter, Span all) {
    const char *text = splitter->text;
    size_t bound = 0;
    for (size_t at = all.start; at < all.end;) {
        if (bound <= at) {
            const char *next = memmem(text + at, all.end - at, "\n{", 2);
            bound = next ? (size_t)(next - text) : all.end;
        }
        Span reply = {at, text[at] == '{' ? scan(text, at, bound, true) : bound};
        at = skip_space(text, reply.end);
        if (!give(splitter, reply, reply.start == all.start && at == all.end))
            return false;
    }
    return true;
}

bool reply_file_each(const char *text, bool (*take)(const SavedReply *reply, void *context),
                     void *context) {
    Splitter splitter = {text, take, context, .line = 1};
    Span all = {skip_space(text, 0), strlen(text)};
    /* One byte past the text, so that a value that ends with it differs from one never closed. */
    Span first = {all.start, scan(text, all.start, all.end + 1, true)};
    bool is_one_value = first.end <= all.end && skip_space(text, first.end) == all.end;
    if (is_one_value && text[all.start] == '{')
        return give(&splitter, first, true);
    if (!is_one_value || text[all.start] != '[')
        return give_in_turn(&splitter, all);
    for (Span item = {0}; next_item(text, first, &item);)
        if (!give(&splitter, item, false))
            return false;
    return true;
}

bool reply_file_recognise(const char *opening) {
    return g_regex_match_simple(
        "^\\s*+[[{].*\"(search_metadata|search_parameters|tasks_count|tasks)\"\\s*+:", opening,
        G_REGEX_RAW | G_REGEX_DOTALL, 0);
}
