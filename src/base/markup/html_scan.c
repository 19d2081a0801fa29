#include "base/markup/html_scan.h"

#include "base/markup/html.h"
#include "base/text.h"

#define SPACE " \t\n\f\r"

/* Each name has a space on both sides. */
static const char LEFT_OUT[] = " script style svg template noscript iframe textarea select title "
                               "noembed noframes annotation annotation-xml ";
/* Gumbo has faults in foreign content and obsolete elements. Their text is enough. */
static const char UNWRAPPED[] = " math isindex frameset frame plaintext xmp ";
static const char NEVER_NESTED[] =
    " area base br col embed hr img input link meta param source "
    "track wbr html head body p tr td th tbody thead tfoot colgroup ";
static const char CLOSED_BY_SIBLING[] = " li dd dt option a ";
static const char CLOSING_CHILDREN[] =
    " div ul ol dl li dd dt table section article main nav aside "
    "header footer blockquote pre button figure h1 h2 h3 h4 h5 h6 ";
static const char BARRIERS[] = " table object marquee applet ";

typedef struct {
    char name[32]; /* in lower case, between spaces */
    bool closes;
    bool closes_itself;
    size_t attributes;
    const char *end;
} Tag;

typedef struct {
    GString *out;
    Tag open[HTML_DEPTH_MAX];
    size_t depth;
    bool is_page;
    bool outside_fragment;
} Scan;

static const char *skip_attribute(const char *at) {
    at += 1 + strcspn(at + 1, SPACE "=/>");
    const char *sign = at + strspn(at, SPACE);
    if (*sign != '=')
        return at;
    at = sign + 1 + strspn(sign + 1, SPACE);
    if (*at != '"' && *at != '\'')
        return at + strcspn(at, SPACE ">");
    at = strchrnul(at + 1, *at);
    return at + (*at != '\0');
}

static Tag read_tag(const char *at) {
    Tag tag = {.name = " ", .closes = at[1] == '/'};
    at += 1 + tag.closes;
    size_t length = strcspn(at, SPACE "/>");
    size_t kept = MIN(length, sizeof tag.name - 3);
    for (size_t i = 0; i < kept; i++)
        tag.name[i + 1] = g_ascii_tolower(at[i]);
    tag.name[kept + 1] = ' ';
    for (at += length; *(at += strspn(at, SPACE "/")) && *at != '>'; tag.attributes++)
        at = skip_attribute(at);
    tag.closes_itself = at[-1] == '/';
    tag.end = at + (*at != '\0');
    return tag;
}

/* Where the element that `tag` opens ends. */
static const char *skip_element(const Tag *tag) {
    size_t length = strlen(tag->name) - 2;
    if (tag->closes || (tag->closes_itself && text_equal(tag->name, " svg ")))
        return tag->end;
    for (const char *at = strstr(tag->end, "</"); at; at = strstr(at + 2, "</"))
        if (g_ascii_strncasecmp(at + 2, tag->name + 1, length) == 0 &&
            strchr(SPACE "/>", at[2 + length]))
            return read_tag(at).end;
    return strchr(tag->end, '\0');
}

/* Errs towards leaving elements open, so that the depth is not underrated. */
static void close_element(Scan *scan, const Tag *tag) {
    for (size_t i = scan->depth; i-- > 0;) {
        if (text_equal(scan->open[i].name, tag->name)) {
            scan->depth = i;
            return;
        }
        if (!strstr(CLOSING_CHILDREN, tag->name) || strstr(BARRIERS, scan->open[i].name))
            return;
    }
}

static bool track_depth(Scan *scan, const Tag *tag) {
    if (strstr(NEVER_NESTED, tag->name))
        return true;
    if (tag->closes) {
        close_element(scan, tag);
        return true;
    }
    if (scan->depth && strstr(CLOSED_BY_SIBLING, tag->name) &&
        text_equal(scan->open[scan->depth - 1].name, tag->name))
        return true;
    if (scan->depth == HTML_DEPTH_MAX)
        return false;
    scan->open[scan->depth++] = *tag;
    return true;
}

static bool is_comment(const char *at, const char *word) {
    return strncmp(at, "<!--", 4) == 0 && strncmp(at + 4 + (at[4] == ' '), word, strlen(word)) == 0;
}

static const char *skip_comment(Scan *scan, const char *at) {
    if (!scan->is_page && (is_comment(at, "StartFragment") || is_comment(at, "EndFragment")))
        scan->outside_fragment = is_comment(at, "EndFragment");
    const char *closer = strncmp(at, "<!--", 4) == 0 ? "-->" : ">";
    const char *end = strstr(at + 2, closer);
    return end ? end + strlen(closer) : strchr(at, '\0');
}

/* Its text ends at the first closing tag, so that it can hide no markup from the scan. */
static const char *keep_title(Scan *scan, const Tag *tag) {
    g_string_append(scan->out, "<title>");
    for (const char *at = tag->end; *at && (at[0] != '<' || at[1] != '/'); at++)
        g_string_append_len(scan->out, *at == '<' ? "&lt;" : at, *at == '<' ? -1 : 1);
    g_string_append(scan->out, "</title>");
    return skip_element(tag);
}

/* Gives what follows the text, comment or tag at `at`, or NULL at a limit. */
static const char *scan_piece(Scan *scan, const char *at) {
    if (at[0] == '<' && (at[1] == '!' || at[1] == '?'))
        return skip_comment(scan, at);
    if (at[0] != '<' || !g_ascii_isalpha(at[1 + (at[1] == '/')])) {
        const char *end = *at == '<' ? at + 1 : strchrnul(at, '<');
        if (!scan->outside_fragment)
            g_string_append_len(scan->out, *at == '<' ? "&lt;" : at, *at == '<' ? -1 : end - at);
        return end;
    }
    Tag tag = read_tag(at);
    if (scan->is_page && text_equal(tag.name, " title ") && !tag.closes)
        return keep_title(scan, &tag);
    if (scan->is_page && text_equal(tag.name, " noscript "))
        return tag.end;
    if (strstr(LEFT_OUT, tag.name))
        return skip_element(&tag);
    if (strstr(UNWRAPPED, tag.name))
        return tag.end;
    g_string_append_len(scan->out, at, tag.end - at);
    return tag.attributes <= HTML_ATTRIBUTES_MAX && track_depth(scan, &tag) ? tag.end : NULL;
}

GString *html_scan(const char *text, bool is_page) {
    g_autoptr(GString) out = g_string_new("<!doctype html>");
    bool has_fragment = strstr(text, "<!--StartFragment") || strstr(text, "<!-- StartFragment");
    Scan scan = {out, .is_page = is_page, .outside_fragment = has_fragment && !is_page};
    while (text && *text)
        text = scan_piece(&scan, text);
    return text ? g_steal_pointer(&out) : NULL;
}
