#include "model/subject.h"

#include "base/link.h"
#include "base/text.h"
#include "base/url.h"

static const Member MEMBERS[] = {
    MEMBER(Subject, id, "id", &FILLED_TEXT_SHAPE, "a short lasting id for the company, like acme"),
    MEMBER(Subject, name, "name", &FILLED_TEXT_SHAPE, "the company's name"),
    MEMBER(Subject, kind, "kind", &TEXT_SHAPE, "the subjectKind of the panel's question"),
    MEMBER(Subject, domain, "domain", &TEXT_SHAPE, "the company's host name, like acme.example"),
};

const Shape SUBJECT_SHAPE = {OBJECT_OF(Subject, MEMBERS)};
const Shape SUBJECT_OR_NULL_SHAPE = {OBJECT_OF(Subject, MEMBERS), .nullable = true};

const char *subject_check_domain(const char *domain, const char *pointer, Check *check) {
    Host host;
    if (domain_parse(domain, &host))
        return arena_strdup(check->arena, host.name);
    check_report(check, RULE_SUBJECT_DOMAIN, pointer,
                 "The domain %s is not a bare host name.\n"
                 "Write it like %s, with no https://, path or port.",
                 QUOTE(domain), url_parse_web(domain, &host) ? host.name : "acme.example");
    return NULL;
}

const char *subject_check_typed_domain(const char *typed, Check *check) {
    char *bare = g_strstrip(arena_strdup(check->arena, typed));
    if (url_parse_web(bare, NULL))
        bare = strstr(bare, "//") + 2;
    if (g_str_has_suffix(bare, "/"))
        bare[strlen(bare) - 1] = '\0';
    Host host;
    return subject_check_domain(domain_parse(bare, &host) ? bare : typed, NULL, check);
}

void subject_note_shared_domain(const char *domain, Check *check) {
    if (domain && host_is_shared(domain))
        check_report(check, RULE_LIKELY_SLIP, NULL,
                     "Many owners have a site under %s, and a link to any of them would count.\n"
                     "Give the company's own host name, like acme.%s.",
                     domain, domain);
}

const char *subject_make_id(const char *name, const char *domain, Arena *arena) {
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    g_autoptr(GString) id = g_string_new("");
    for (const char *at = ascii; *at; at++) {
        if (!g_ascii_isalnum(*at))
            continue;
        if (id->len && !g_ascii_isalnum(at[-1]))
            g_string_append_c(id, '-');
        g_string_append_c(id, g_ascii_tolower(*at));
    }
    return id->len ? arena_strdup(arena, id->str)
                   : arena_strndup(arena, domain, strcspn(domain, "."));
}
