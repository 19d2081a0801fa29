#include "sources/paste/html_rules.h"

#include "base/embedded.h"
#include "base/markup/html_selector.h"
#include "base/text.h"

static const char *const PART_NAMES[PAGE_PARTS] = {
    [PART_ANSWER] = "answer",     [PART_TURN] = "turn",   [PART_QUESTION] = "question",
    [PART_OMIT] = "omit",         [PART_LABEL] = "label", [PART_SHOWN] = "shown",
    [PART_CITATION] = "citation", [PART_CITED] = "cited", [PART_RETRIEVED] = "retrieved",
    [PART_MORE] = "more",         [PART_SITE] = "site",   [PART_RESULTS] = "results",
    [PART_MAIN] = "main",         [PART_MENU] = "menu",   [PART_APART] = "apart",
};

typedef struct MarkupRule {
    const HtmlSelector *selector;
    const char *surface;
    const struct MarkupRule *next;
} MarkupRule;

typedef struct {
    Arena *arena;
    const MarkupRule *first[PAGE_PARTS];
} MarkupRules;

static void add_rule(MarkupRules *rules, const char *line, const char *surface) {
    g_autofree char *name = g_strndup(line, strcspn(line, " "));
    size_t part = 0;
    while (part < PAGE_PARTS && !text_equal(PART_NAMES[part], name))
        part++;
    const HtmlSelector *selector = html_selector_parse(line + strlen(name), rules->arena);
    /* The file is compiled in, so a bad line is a fault of the build. */
    g_assert(part < PAGE_PARTS && selector);
    MarkupRule *rule = ARENA_NEW(rules->arena, MarkupRule, 1);
    *rule = (MarkupRule){selector, surface, rules->first[part]};
    rules->first[part] = rule;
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

static const MarkupRule *find_rule(const HtmlNode *node, PagePart part) {
    static GOnce once = G_ONCE_INIT;
    const MarkupRules *rules = g_once(&once, read_rules, NULL);
    const MarkupRule *rule = html_own_text(node) ? NULL : rules->first[part];
    while (rule && !html_selector_matches(rule->selector, node))
        rule = rule->next;
    return rule;
}

bool html_is_part(const HtmlNode *node, PagePart part) {
    return find_rule(node, part) != NULL;
}

const char *html_part_surface(const HtmlNode *node, PagePart part) {
    const MarkupRule *rule = find_rule(node, part);
    return rule ? rule->surface : NULL;
}
