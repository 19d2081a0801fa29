#include "model/plan_size.h"

#include "base/text.h"

static size_t count_attempts(const Plan *plan, const Panel *panel) {
    return panel->prompts.count * plan->surfaces.count * (size_t)plan->sessions;
}

bool plan_is_too_large(const Plan *plan, const Panel *panel) {
    return plan && count_attempts(plan, panel) > PLAN_ATTEMPTS_MAX;
}

bool plan_check_size(const Plan *plan, const Panel *panel, Rule rule, Problems *problems) {
    return !plan_is_too_large(plan, panel) ||
           problems_add(problems, rule, AT_FIELD("sessions"),
                        "A plan of %s × %s × %s has %s, and geoloop can follow %s.\n"
                        "Plan fewer sessions or surfaces.",
                        COUNTED(panel->prompts.count, "question"),
                        COUNTED(plan->surfaces.count, "surface"),
                        COUNTED((size_t)plan->sessions, "session"),
                        COUNTED(count_attempts(plan, panel), "attempt"), NUMBER(PLAN_ATTEMPTS_MAX));
}
