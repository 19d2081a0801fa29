#include "web/parts/cadence_form.h"

#include "base/phrase.h"
#include "base/text.h"
#include "workflow/client/history.h"

static void add_field(WebRequest *request, const char *name, const char *value) {
    *LIST_ADD(request->arena, request->fields) = (Field){name, value, strlen(value)};
}

void cadence_form_fill(WebRequest *request) {
    if (!request->open_run || request->fields.count)
        return;
    g_autoptr(History) history = history_of_run(request->open_run->run, &(Job){request->problems});
    const Client *client = history->client;
    if (!client)
        return;
    add_field(request, "cadence", CADENCE_NAMES[client_cadence(client)]);
    if (client->tracking && client->tracking->monthly_cap)
        add_field(request, "monthlyCap",
                  arena_strdup(request->arena, NUMBER((size_t)client->tracking->monthly_cap)));
}

const char *const *cadence_form_names(const WebRequest *request) {
    static const char *const WITHOUT_CAP[] = {"monthlyCap", NULL, NULL};
    return text_equal(request_text(request, "noCap"), "yes") ? WITHOUT_CAP : NULL;
}

void cadence_form_put_result(Page *page, const CadenceResult *result, Arena *arena) {
    page_paragraph(page, "%s", phrase_translate(cadence_result_text(result, arena), arena));
    if (result->monthly_use)
        page_paragraph(page, "%s",
                       phrase_translate(monthly_use_text(result->monthly_use, arena), arena));
}
