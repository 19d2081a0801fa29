#include "web/http/refusal.h"

#include "base/language.h"

/* The first that fits decides. The server's own failure is graver than a service's. */
static const struct {
    Rule rule;
    unsigned status;
} STATUSES[] = {
    {RULE_REVIEW_CONFLICT, 409}, {RULE_SAMPLE_REPEATED, 409}, {RULE_COLLECTOR_BUSY, 409},
    {RULE_INTERRUPTED, 409},     {RULE_SERVER_BUSY, 503},     {RULE_IO, 500},
    {RULE_SERVICE, 502},
};

unsigned refusal_status(const Problems *problems) {
    for (size_t i = 0; i < G_N_ELEMENTS(STATUSES); i++)
        if (problems_has_rule(problems, STATUSES[i].rule))
            return STATUSES[i].status;
    return problems_worst(problems) == GRAVITY_FAILURE ? 500
           : problems_errors(problems)                 ? 422
                                                       : 200;
}

Problems *refusal_for_viewer(const Problems *problems) {
    Problems *shown = problems_new();
    const Problem *gravest = NULL;
    for (size_t i = 0; i < problems_count(problems); i++) {
        const Problem *problem = problems_get(problems, i);
        if (!problem->place.file && rule_gravity(problem->rule) != GRAVITY_FAILURE)
            problems_add(shown, problem->rule, AT_FIELD(problem->place.field), "%s\n%s",
                         problem->what, problem->remedy);
        else if (!gravest || rule_gravity(problem->rule) > rule_gravity(gravest->rule))
            gravest = problem;
    }
    if (gravest)
        problems_add(shown, gravest->rule, NOWHERE,
                     TR("Some of the records behind this page need attention.\n"
                        "Tell whoever gave you access."));
    return shown;
}
