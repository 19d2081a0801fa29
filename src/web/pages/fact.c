/* fact/ID checks one claim of an answer, and gives it back as a piece of the form of labels. Its
 * evidence is stored at once, so that a form that is later refused loses no upload. */
#include "web/parts/label_form.h"
#include "workflow/review/fact_check.h"

static const FactCheck *check_claim(WebRequest *request) {
    ShownAnswer answer;
    if (!answer_find(request, request->rest, &answer)) {
        problems_add(request->problems, RULE_RECORD_UNKNOWN, NOWHERE,
                     "The run no longer has this answer.\nLoad the page again.");
        return NULL;
    }
    const Field *copy = request_field(request, "copy");
    FactDraft draft = {request_text(request, "claim"),   request_text(request, "category"),
                       request_text(request, "verdict"), request_text(request, "references"),
                       request_text(request, "version"), request_text(request, "note"),
                       copy ? copy->value : NULL,        copy ? copy->length : 0,
                       copy ? copy->file_name : NULL};
    return fact_check_make(request->open_run, answer.capture->text, &draft, request->arena);
}

static void post(WebRequest *request) {
    const FactCheck *fact = check_claim(request);
    g_autoptr(GString) out = g_string_new("");
    if (fact) {
        g_autoptr(json_t) card =
            label_form_describe_fact(request, fact, request_text(request, "about"));
        template_render("fact_card", card, out);
        request_send(request, 200, "text/html; charset=utf-8", out->str, out->len);
        return;
    }
    g_string_append(out, request_problems_text(request));
    request_send(request, problems_worst(request->problems) == GRAVITY_FAILURE ? 500 : 422,
                 "text/plain; charset=utf-8", out->str, out->len);
}

const Route ROUTE_FACT = {"fact", .takes_rest = true, .post = post};
