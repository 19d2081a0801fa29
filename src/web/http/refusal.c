#include "web/http/refusal.h"

#include "base/language.h"

unsigned refusal_status(const Problems *problems) {
    for (size_t i = 0; i < problems_count(problems); i++) {
        Rule rule = problems_get(problems, i)->rule;
        if (rule == RULE_REVIEW_CONFLICT || rule == RULE_SAMPLE_REPEATED ||
            rule == RULE_COLLECTOR_BUSY || rule == RULE_INTERRUPTED)
            return 409;
        if (rule == RULE_SERVER_BUSY)
            return 503;
    }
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
