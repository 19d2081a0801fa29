#include "web/parts/plan_form.h"

#include "base/text.h"

static json_t *describe_surfaces(const WebRequest *request, const Plan *plan, TextList chosen) {
    TextList all = {0};
    for (const char *const *surface = PUBLIC_SURFACES; *surface; surface++)
        *LIST_ADD(request->arena, all) = *surface;
    FOR_EACH (surface, plan->surfaces)
        if (surface_is_api(*surface))
            *LIST_ADD(request->arena, all) = *surface;
    json_t *surfaces = json_array();
    FOR_EACH (surface, all)
        json_array_append_new(surfaces, json_pack("{s:s, s:s, s:b}", "id", *surface, "label",
                                                  surface_label_among(*surface, all), "chosen",
                                                  text_list_has(chosen, *surface)));
    return surfaces;
}

json_t *plan_form_describe(const WebRequest *request, const Plan *plan) {
    plan = planning_apply(plan, &(PlanChange){0}, request->job->now, request->arena);
    bool sent = request->is_post && request_field(request, "sessions");
    return json_pack(
        "{s:o, s:o, s:o, s:o}", "surfaces",
        describe_surfaces(request, plan, sent ? request_texts(request, "surface") : plan->surfaces),
        "sessions",
        sent ? template_text(request_text(request, "sessions")) : json_integer(plan->sessions),
        "days", sent ? template_text(request_text(request, "days")) : json_integer(plan->days),
        "start", template_text(sent ? request_text(request, "start") : plan->start));
}

bool plan_form_read(WebRequest *request, PlanChange *change) {
    *change =
        (PlanChange){request_texts(request, "surface"), .start = request_text(request, "start")};
    if (!change->surfaces.count)
        return problems_add(request->problems, RULE_USAGE, NOWHERE,
                            "The plan has nowhere to ask.\nTick at least one engine.");
    return request_number(request, "sessions", "The number of sessions", 1, PLAN_SESSIONS_MAX,
                          &change->sessions) &&
           request_number(request, "days", "The number of days", 1, PLAN_DAYS_MAX, &change->days);
}
