#include "site/robots.h"

#include "base/text.h"
#include "model/crawler.h"
#include "site/robots_pattern.h"

#define EVERYONE "*"
#define BLANKS " \t"

typedef struct {
    bool allows;
    RobotsPattern pattern;
    size_t line;
    const char *written;
} PathRule;

struct RobotsGroup {
    TextList tokens;
    LIST_OF(PathRule) rules;
    bool is_closed; /* it has had a rule, if only an empty one */
};

typedef struct {
    Robots *robots;
    Arena *arena;
    size_t line;
} Parsing;

size_t robots_token_length(const char *agent) {
    return strspn(agent, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-");
}

static const char *keep_text(const Parsing *parsing, const char *bytes) {
    return arena_take(parsing->arena, g_utf8_make_valid(bytes, -1));
}

static RobotsGroup *last_group(const Robots *robots) {
    return robots->groups.count ? &robots->groups.items[robots->groups.count - 1] : NULL;
}

static void add_agent(const Parsing *parsing, const char *agent) {
    RobotsGroup *group = last_group(parsing->robots);
    if (!group || group->is_closed)
        group = LIST_ADD(parsing->arena, parsing->robots->groups);
    bool is_everyone = agent[0] == '*' && (!agent[1] || g_ascii_isspace(agent[1]));
    /* The RFC's tokens end at a digit, yet there are crawlers like MJ12bot. Both readings count. */
    size_t whole = is_everyone ? 1 : robots_token_length(agent);
    size_t strict = strcspn(agent, G_CSET_DIGITS);
    if (whole)
        *LIST_ADD(parsing->arena, group->tokens) = arena_strndup(parsing->arena, agent, whole);
    if (strict && strict < whole)
        *LIST_ADD(parsing->arena, group->tokens) = arena_strndup(parsing->arena, agent, strict);
}

static void add_rule(const Parsing *parsing, bool allows, const char *path, const char *written) {
    RobotsGroup *group = last_group(parsing->robots);
    if (!group)
        return;
    group->is_closed = true;
    if (*path)
        *LIST_ADD(parsing->arena, group->rules) =
            (PathRule){allows, robots_pattern_parse(path, parsing->arena), parsing->line,
                       keep_text(parsing, written)};
}

/* What follows "key:", or NULL for another line. */
static const char *value_of(const char *line, const char *key) {
    if (g_ascii_strncasecmp(line, key, strlen(key)) != 0)
        return NULL;
    line += strlen(key);
    line += strspn(line, BLANKS);
    return *line == ':' ? line + 1 + strspn(line + 1, BLANKS) : NULL;
}

/* Real files misspell it, and the group's rules would then fall to the group above. */
static const char *agent_of(const char *line) {
    static const char *const KEYS[] = {"user-agent", "user agent", "useragent"};
    const char *agent = NULL;
    for (size_t i = 0; !agent && i < G_N_ELEMENTS(KEYS); i++)
        agent = value_of(line, KEYS[i]);
    return agent;
}

static void read_line(const Parsing *parsing, char *line) {
    line[strcspn(line, "#")] = '\0';
    g_strstrip(line);
    const char *agent = agent_of(line), *sitemap = value_of(line, "sitemap");
    const char *allowed = value_of(line, "allow"), *forbidden = value_of(line, "disallow");
    if (agent)
        add_agent(parsing, agent);
    else if (allowed || forbidden)
        add_rule(parsing, allowed != NULL, allowed ? allowed : forbidden, line);
    else if (sitemap && *sitemap)
        *LIST_ADD(parsing->arena, parsing->robots->sitemaps) = keep_text(parsing, sitemap);
}

static bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

const Robots *robots_parse(const char *bytes, size_t length, Arena *arena) {
    Parsing parsing = {ARENA_NEW(arena, Robots, 1), arena};
    parsing.robots->is_cut = length > ROBOTS_BYTES_MAX;
    /* Half a rule would cover more than the whole one. */
    if (parsing.robots->is_cut)
        for (length = ROBOTS_BYTES_MAX; length && !ends_line(bytes[length]);)
            length--;
    size_t start = 0;
    while (start < MIN(length, strlen(TEXT_BOM)) && bytes[start] == TEXT_BOM[start])
        start++;
    while (start < length) {
        size_t end = start;
        while (end < length && !ends_line(bytes[end]))
            end++;
        g_autofree char *line = g_strndup(bytes + start, end - start);
        parsing.line++;
        read_line(&parsing, line);
        start = end + 1 + (end + 1 < length && bytes[end] == '\r' && bytes[end + 1] == '\n');
    }
    return parsing.robots;
}

const Robots *robots_from_reply(int status, const char *bytes, size_t length, Arena *arena) {
    if (status >= 200 && status < 300)
        return robots_parse(bytes, length, arena);
    Robots *robots = ARENA_NEW(arena, Robots, 1);
    /* "Too many requests" does not say that there is no file. */
    bool is_absent = status >= 300 && status < 500 && status != 429;
    robots->state = is_absent ? ROBOTS_ABSENT : ROBOTS_UNREACHABLE;
    return robots;
}

/* The token as the group writes it, or NULL. */
static const char *group_token(const RobotsGroup *group, const char *token) {
    FOR_EACH (written, group->tokens)
        if (g_ascii_strcasecmp(*written, token) == 0)
            return *written;
    return NULL;
}

static const char *obeyed_token(const Robots *robots, const char *token) {
    const Crawler *crawler = crawler_named(token);
    const char *choices[] = {token, crawler && crawler->follows ? crawler->follows : token,
                             EVERYONE};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        FOR_EACH (group, robots->groups) {
            const char *written = group_token(group, choices[i]);
            if (written)
                return written;
        }
    return NULL;
}

static bool outranks(const PathRule *rule, const PathRule *other) {
    if (!other || rule->pattern.length != other->pattern.length)
        return !other || rule->pattern.length > other->pattern.length;
    return rule->allows && !other->allows;
}

RobotsVerdict robots_decide(const Robots *robots, const char *token, const char *url) {
    g_autoptr(GString) path = robots_pattern_path(url);
    const char *obeyed = obeyed_token(robots, token);
    if (text_equal(path->str, "/robots.txt"))
        return (RobotsVerdict){true, .group = obeyed};
    if (!obeyed)
        return (RobotsVerdict){robots->state != ROBOTS_UNREACHABLE};
    const PathRule *best = NULL;
    FOR_EACH (group, robots->groups) {
        if (!group_token(group, obeyed))
            continue;
        FOR_EACH (rule, group->rules)
            if (outranks(rule, best) && robots_pattern_matches(&rule->pattern, path))
                best = rule;
    }
    return best ? (RobotsVerdict){best->allows, best->line, best->written, obeyed}
                : (RobotsVerdict){true, .group = obeyed};
}
