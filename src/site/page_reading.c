#include "site/page_reading.h"

#include "base/text.h"
#include "site/page_charset.h"
#include "site/page_controls.h"
#include "site/page_signs.h"
#include "site/page_text.h"

/* Of text outside menus and footers, without its spaces. Only a short page can be a challenge or
 * a soft error, since an article may well be about either. */
enum { THIN_BYTES = 150, SHORT_BYTES = 1500 };
enum { TITLE_CHARACTERS_MAX = 300 };

const char *const PAGE_FAULT_NAMES[] = {"challenge", "error",     "soft_error",
                                        "noindex",   "nosnippet", "short_snippet",
                                        "canonical", "thin",      NULL};

typedef struct {
    const char *source;   /* NULL when it is not text */
    const HtmlNode *root; /* NULL when it is not HTML */
    const char *title, *heading;
    PageText words;
    bool is_short; /* in what it shows */
} Body;

static const HtmlNode *find_first(const HtmlNode *node, GumboTag tag) {
    if (html_tag(node) == tag)
        return node;
    HTML_FOR_EACH (child, node) {
        const HtmlNode *found = html_is_hidden(child) ? NULL : find_first(child, tag);
        if (found)
            return found;
    }
    return NULL;
}

static const char *line_of_first(const HtmlNode *root, GumboTag tag, Arena *arena) {
    const HtmlNode *node = find_first(root, tag);
    g_autoptr(GString) text = g_string_new("");
    if (node)
        html_append_text(text, node);
    const char *line = page_text_line(text->str, arena);
    return *line ? text_shorten(line, TITLE_CHARACTERS_MAX, arena) : NULL;
}

static void read_html(Body *body, Arena *arena) {
    body->root = html_parse_page(body->source, arena);
    if (!body->root)
        return;
    body->title = line_of_first(body->root, GUMBO_TAG_TITLE, arena);
    body->heading = line_of_first(body->root, GUMBO_TAG_H1, arena);
    body->words = page_text_of_html(body->root, false, arena);
    body->is_short = body->words.own_bytes < SHORT_BYTES;
    if (body->words.own_bytes >= THIN_BYTES)
        return;
    /* Some sites send all their text hidden, for a script to reveal. A crawler has it even so. */
    PageText all = page_text_of_html(body->root, true, arena);
    if (all.own_bytes >= THIN_BYTES)
        body->words = all;
}

static bool has_type(const PageReply *reply, const char *type) {
    return g_ascii_strncasecmp(reply->content_type, type, strlen(type)) == 0;
}

static Body read_body(const PageReply *reply, Arena *arena) {
    bool is_html = text_is_blank(reply->content_type) || has_type(reply, "text/html") ||
                   has_type(reply, "application/xhtml");
    Body body = {0};
    if (reply->bytes && reply->length <= PAGE_READING_BYTES_MAX &&
        (is_html || has_type(reply, "text/plain") || has_type(reply, "text/markdown")))
        body.source = page_charset_decode(reply->bytes, reply->length, reply->content_type, arena);
    if (body.source && is_html)
        read_html(&body, arena);
    else if (body.source)
        body.words = page_text_of_plain(body.source, arena);
    return body;
}

/* The first of its title and its heading in which `find` sees a sign. */
static const char *sign_in_headings(const Body *body, const char *(*find)(const char *, Arena *),
                                    Arena *arena) {
    const char *sign = find(body->title, arena);
    return sign ? sign : find(body->heading, arena);
}

/* What shows that the reply is not the page at all. It has no evidence when nothing does. */
static PageFault find_stand_in(const PageReply *reply, const Body *body, Arena *arena) {
    if (reply->mitigated && g_ascii_strcasecmp(reply->mitigated, "challenge") == 0)
        return (PageFault){PAGE_FAULT_CHALLENGE, .evidence = "Cf-Mitigated: challenge"};
    const char *sign =
        body->is_short ? sign_in_headings(body, page_signs_challenge_heading, arena) : NULL;
    if (body->is_short && !sign)
        sign = page_signs_challenge_mark(body->source, arena);
    if (sign)
        return (PageFault){PAGE_FAULT_CHALLENGE, .evidence = sign};
    if (reply->status < 200 || reply->status >= 300)
        return (PageFault){PAGE_FAULT_ERROR, .evidence = arena_printf(arena, "%d", reply->status)};
    sign = body->is_short ? sign_in_headings(body, page_signs_missing_heading, arena) : NULL;
    return (PageFault){PAGE_FAULT_SOFT_ERROR, .evidence = sign};
}

/* A page with no script that says little is merely short. */
static bool is_thin(const Body *body) {
    if (!body->root || body->words.own_bytes >= THIN_BYTES)
        return false;
    g_autofree char *lower = g_ascii_strdown(body->source, -1);
    return !*body->words.text || strstr(lower, "<script");
}

PageReading page_read(const PageReply *reply, Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    Body body = read_body(reply, scratch);
    PageReading reading = {arena_strdup(arena, body.title), arena_strdup(arena, body.words.text)};
    PageFault stand_in = find_stand_in(reply, &body, scratch);
    if (stand_in.evidence) {
        stand_in.evidence = arena_strdup(arena, stand_in.evidence);
        *LIST_ADD(arena, reading.faults) = stand_in;
        return reading;
    }
    page_controls_read(reply, body.root, &reading, arena);
    if (is_thin(&body))
        *LIST_ADD(arena, reading.faults) =
            (PageFault){PAGE_FAULT_THIN, .evidence = text_shorten(reading.text, THIN_BYTES, arena)};
    else
        reading.is_read = reading.text != NULL;
    return reading;
}

const PageFault *page_reading_fault(const PageReading *reading, PageFaultKind kind,
                                    const char *token) {
    const PageFault *strictest = NULL;
    FOR_EACH (fault, reading->faults) {
        bool holds = !fault->crawler || (token && g_ascii_strcasecmp(fault->crawler, token) == 0);
        if (fault->kind == kind && holds &&
            (!strictest || fault->snippet_length < strictest->snippet_length))
            strictest = fault;
    }
    return strictest;
}
