#include "sources/paste/html_rules.h"

#include "base/embedded.h"
#include "base/list.h"
#include "base/markup/html_selector.h"
#include "base/text.h"

static const char *const PART_NAMES[PAGE_PARTS] = {
    [PART_ANSWER] = "answer",     [PART_TURN] = "turn",   [PART_QUESTION] = "question",
    [PART_OMIT] = "omit",         [PART_LABEL] = "label", [PART_SHOWN] = "shown",
    [PART_CITATION] = "citation", [PART_CITED] = "cited", [PART_RETRIEVED] = "retrieved",
    [PART_MORE] = "more",         [PART_SITE] = "site",   [PART_RESULTS] = "results",
    [PART_MAIN] = "main",         [PART_MENU] = "menu",   [PART_APART] = "apart",
};

typedef struct {
    PagePart part;
    const HtmlSelector *selector;
    const char *surface;
} MarkupRule;

typedef struct {
    Arena *arena;
    LIST_OF(MarkupRule) list;
} MarkupRules;

static void add_rule(MarkupRules *rules, const char *line, const char *surface) {
    g_autofree char *name = g_strndup(line, strcspn(line, " "));
    size_t part = 0;
    while (part < PAGE_PARTS && !text_equal(PART_NAMES[part], name))
        part++;
    const HtmlSelector *selector = html_selector_parse(line + strlen(name), rules->arena);
    /* The file is compiled in, so a bad line is a fault of the build. */
    g_assert(part < PAGE_PARTS && selector);
    *LIST_ADD(rules->arena, rules->list) = (MarkupRule){(PagePart)part, selector, surface};
}

static void *read_rules(void *unused G_GNUC_UNUSED) {
    static MarkupRules rules;
    rules.arena = arena_new();
    g_auto(GStrv) lines = g_strsplit(embedded_text("pastes/markup.txt"), "\n", -1);
    const char *surface = NULL;
    for (char **each = lines; *each; each++) {
        const char *line = *each;
        if (*line == '[')
            surface = line[1] == '[' ? NULL
                                     : arena_strndup(rules.arena, line + 1, strcspn(line + 1, "]"));
        else if (*line && *line != '#')
            add_rule(&rules, line, surface);
    }
    return &rules;
}

static const MarkupRules *markup_rules(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_rules, NULL);
}

/* A node's marks are a bit for each part and, above those, the number of the rule that gives its
 * surface, counted from 1. `inherited` is what remains of each rule's selector at this depth. */
static void mark_node(const MarkupRules *rules, const HtmlNode *node,
                      const HtmlSelector *const *inherited) {
    html_set_marks(node, 0);
    if (html_own_text(node))
        return;
    g_autofree const HtmlSelector **rest = g_memdup2(inherited, rules->list.count * sizeof(void *));
    unsigned parts = 0, surface_rule = 0;
    for (unsigned i = 0; i < rules->list.count; i++) {
        if (!html_selector_step(&rest[i], node))
            continue;
        parts |= 1U << rules->list.items[i].part;
        if (rules->list.items[i].part <= PART_QUESTION)
            surface_rule = i + 1;
    }
    html_set_marks(node, parts | surface_rule << PAGE_PARTS);
    HTML_FOR_EACH (child, node)
        mark_node(rules, child, rest);
}

void html_mark_parts(const HtmlNode *root) {
    const MarkupRules *rules = markup_rules();
    g_autofree const HtmlSelector **selectors = g_new(const HtmlSelector *, rules->list.count);
    for (size_t i = 0; i < rules->list.count; i++)
        selectors[i] = rules->list.items[i].selector;
    mark_node(rules, root, selectors);
}

bool html_is_part(const HtmlNode *node, PagePart part) {
    return html_marks(node) & 1U << part;
}

const char *html_part_surface(const HtmlNode *node) {
    unsigned rule = html_marks(node) >> PAGE_PARTS;
    return rule ? markup_rules()->list.items[rule - 1].surface : NULL;
}
