/* The questions that wait for the next cycle: their changes, and withdrawing them. */
#include "base/text.h"
#include "web/pages/settings.h"
#include "workflow/setup/revision.h"

static json_t *describe_change(const PanelChange *change, const Panel *waiting) {
    bool is_added = text_equal(change->change, "added");
    bool is_dropped = text_equal(change->change, "removed");
    const char *how = !change->id  ? TR("Main site")
                      : is_added   ? TR("Added")
                      : is_dropped ? TR("Left out")
                                   : TR("Other details");
    const char *text = !change->id  ? waiting->identity_domain
                       : is_dropped ? change->before
                                    : panel_find_prompt(waiting, change->id)->text;
    return json_pack("{s:s, s:o, s:b, s:b}", "how", how, "text", template_text(text), "added",
                     is_added, "dropped", is_dropped);
}

json_t *settings_describe_waiting(const WebRequest *request) {
    g_autoptr(Panel) waiting = NULL;
    if (!revision_read_waiting(request->open_run->run, &waiting, request->problems) || !waiting)
        return json_null();
    PanelDiff diff = panel_diff(request->open_run->panel, waiting, request->arena);
    json_t *changes = json_array();
    FOR_EACH (change, diff.changes)
        if (change == diff.changes.items || !text_equal(change->id, change[-1].id))
            json_array_append_new(changes, describe_change(change, waiting));
    return json_pack("{s:s, s:o, s:s}", "count",
                     TR_COUNT(waiting->prompts.count, "%s question", "%s questions"), "changes",
                     changes, "basedOn", waiting->sha256);
}

void settings_withdraw_questions(WebRequest *request) {
    if (request_call(request, &OPERATION_PANEL_WITHDRAW, NULL))
        settings_return(request,
                        TR("No change waits now: the next cycle asks the same questions."));
}
