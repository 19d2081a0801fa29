#include "web/parts/plan_form.h"

#include "base/text.h"

static json_t *describe_surfaces(const Visit *visit, const Plan *plan, TextList chosen) {
    TextList all = {0};
    for (const char *const *surface = PUBLIC_SURFACES; *surface; surface++)
        *LIST_ADD(visit->arena, all) = *surface;
    FOR_EACH (surface, plan->surfaces)
        if (surface_is_api(*surface))
            *LIST_ADD(visit->arena, all) = *surface;
    json_t *surfaces = json_array();
    FOR_EACH (surface, all)
        json_array_append_new(surfaces, json_pack("{s:s, s:s, s:b}", "id", *surface, "label",
                                                  surface_label(*surface), "chosen",
                                                  text_list_has(chosen, *surface)));
    return surfaces;
}

json_t *plan_form_describe(const Visit *visit, const Plan *plan) {
    plan = planning_apply(plan, &(PlanChange){0}, visit->job->now, visit->arena);
    bool sent = visit->is_post && visit_field(visit, "sessions");
    return json_pack(
        "{s:o, s:o, s:o, s:o}", "surfaces",
        describe_surfaces(visit, plan, sent ? visit_texts(visit, "surface") : plan->surfaces),
        "sessions",
        sent ? template_text(visit_text(visit, "sessions")) : json_integer(plan->sessions), "days",
        sent ? template_text(visit_text(visit, "days")) : json_integer(plan->days), "start",
        template_text(sent ? visit_text(visit, "start") : plan->start));
}

bool plan_form_read(Visit *visit, PlanChange *change) {
    *change = (PlanChange){visit_texts(visit, "surface"), .start = visit_text(visit, "start")};
    if (!change->surfaces.count)
        return problems_add(visit->problems, RULE_USAGE, NOWHERE,
                            "The plan has nowhere to ask.\nTick at least one surface.");
    return visit_number(visit, "sessions", "The number of sessions", 1, PLAN_SESSIONS_MAX,
                        &change->sessions) &&
           visit_number(visit, "days", "The number of days", 1, PLAN_DAYS_MAX, &change->days);
}
