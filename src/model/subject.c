#include "model/subject.h"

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
