#include "ops/site/robots.h"

#include "base/link.h"
#include "base/text.h"
#include "model/typed_address.h"
#include "ops/input.h"
#include "site/robots.h"

enum { FILE_BYTES_MAX = 16 * 1024 * 1024 };

typedef struct {
    InputFile file;
    const char *agent;
    const char *url;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, file, "file", &FILE_SHAPE, "a copy of the site's robots.txt"),
    MEMBER(Input, agent, "agent", &FILLED_TEXT_SHAPE, "the crawler's name, like OAI-SearchBot",
           .label = "Crawler"),
    MEMBER(Input, url, "url", &FILLED_TEXT_SHAPE, "the page's address, or its path",
           .label = "Address"),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(RobotsDecided, allowed, "allowed", &BOOL_SHAPE, "whether the crawler may fetch it"),
    MEMBER(RobotsDecided, line, "line", &COUNT_OR_NULL_SHAPE, "the number of the deciding line"),
    MEMBER(RobotsDecided, rule, "rule", &TEXT_OR_NULL_SHAPE, "what that line says"),
    MEMBER(RobotsDecided, group, "group", &TEXT_OR_NULL_SHAPE, "the user agent whose rules apply"),
    MEMBER(RobotsDecided, is_cut, "truncated", &BOOL_SHAPE,
           "whether lines past 500 KiB were ignored"),
};
static const Shape RESULT = {OBJECT_OF(RobotsDecided, MEMBERS)};

/* The address is matched as it was typed, so only its start is looked at. */
static bool is_address(const char *url) {
    return *url == '/' || g_regex_match_simple("^https?://[^/?#]", url, G_REGEX_CASELESS, 0);
}

static bool run(OpCall *call, const void *given, void *result) {
    const Input *input = given;
    const char *token = arena_strndup(call->arena, input->agent, robots_token_length(input->agent));
    const char *rest = input->agent + strlen(token);
    if (!*token || (*rest && (*rest != '/' || strchr(rest, ' '))))
        return op_refuse(call, "agent",
                         "%s is not a crawler's name.\nGive the one word that robots.txt would "
                         "use, like OAI-SearchBot.",
                         QUOTE(input->agent));
    const char *url = typed_address_complete(input->url, call->arena);
    if (!is_address(url) || strlen(url) > LINK_BYTES_MAX)
        return op_refuse(call, "url",
                         "%s is not a web address of at most 16 KiB.\nWrite it like "
                         "https://acme.example/pricing, or like /pricing.",
                         QUOTE(input->url));
    const InputFile *file = op_read_file(call, &input->file, FILE_BYTES_MAX);
    if (!file)
        return false;
    const Robots *robots = robots_parse(file->bytes, file->length, call->arena);
    RobotsVerdict verdict = robots_decide(robots, token, url);
    *(RobotsDecided *)result = (RobotsDecided){verdict.allowed, (int64_t)verdict.line, verdict.rule,
                                               verdict.group, robots->is_cut};
    return true;
}

const Operation OPERATION_SITE_ROBOTS = {
    "site.robots",
    "Test whether a robots.txt lets a crawler fetch a page",
    "It follows RFC 9309, and gives the line that decides. Nothing is fetched.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_VIEWER,
    .run = run,
};
