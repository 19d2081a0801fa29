/* fact/ID checks one claim of an answer, and gives it back as a piece of the form of labels. Its
 * evidence is stored at once, so that a form that is later refused loses no upload. */
#include "ops/input.h"
#include "web/http/call.h"
#include "web/http/refusal.h"
#include "web/parts/label_form.h"

/* The form stays in the browser, whose script marks the fields that this header names. */
static void name_faulty_fields(WebRequest *request) {
    for (size_t i = 0; i < problems_count(request->problems); i++) {
        const Member *field =
            op_faulty_field(&OPERATION_FACT_CHECK, problems_get(request->problems, i));
        if (field)
            request_add_header(request, "Faulty-Field", field->name);
    }
}

static void post(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_FACT_CHECK, NULL);
    op_set_text(call, "id", request->rest);
    const FactCheck *fact = op_run(call) ? call->result : NULL;
    g_autoptr(GString) out = g_string_new("");
    if (fact) {
        g_autoptr(json_t) card =
            label_form_describe_fact(request, fact, request_text(request, "about"));
        template_render("fact_card", card, out);
        request_send(request, 200, "text/html; charset=utf-8", out->str, out->len);
        return;
    }
    name_faulty_fields(request);
    g_string_append(out, request_problems_text(request));
    request_send(request, refusal_status(request->problems), "text/plain; charset=utf-8", out->str,
                 out->len);
}

const Route ROUTE_FACT = {"fact", .role = ROLE_REVIEWER, .takes_rest = true, .post = post};
