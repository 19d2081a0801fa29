/* fact/ID checks one claim of an answer, and gives it back as a piece of the form of labels. Its
 * evidence is stored at once, so that a form that is later refused loses no upload. */
#include "web/parts/label_form.h"
#include "workflow/review/fact_check.h"

static const FactCheck *check_claim(Visit *visit) {
    ShownAnswer answer;
    if (!answer_find(visit, visit->rest, &answer)) {
        problems_add(visit->problems, RULE_RECORD_UNKNOWN, NOWHERE,
                     "The run no longer has this answer.\nLoad the page again.");
        return NULL;
    }
    const Field *copy = visit_field(visit, "copy");
    FactDraft draft = {visit_text(visit, "claim"),   visit_text(visit, "category"),
                       visit_text(visit, "verdict"), visit_text(visit, "references"),
                       visit_text(visit, "version"), visit_text(visit, "note"),
                       copy ? copy->value : NULL,    copy ? copy->length : 0,
                       copy ? copy->file_name : NULL};
    return fact_check_make(visit->study, answer.capture->text, &draft, visit->arena);
}

static void post(Visit *visit) {
    const FactCheck *fact = check_claim(visit);
    g_autoptr(GString) out = g_string_new("");
    if (fact) {
        g_autoptr(json_t) card = label_form_describe_fact(visit, fact, visit_text(visit, "about"));
        template_render("fact_card", card, out);
        visit_send(visit, 200, "text/html; charset=utf-8", out->str, out->len);
        return;
    }
    for (size_t i = 0; i < problems_count(visit->problems); i++) {
        const Problem *problem = problems_get(visit->problems, i);
        g_string_append_printf(out, "%s %s\n", problem->what, problem->remedy);
    }
    visit_send(visit, problems_worst(visit->problems) == GRAVITY_FAILURE ? 500 : 422,
               "text/plain; charset=utf-8", out->str, out->len);
}

const Route ROUTE_FACT = {"fact", .takes_rest = true, .post = post};
