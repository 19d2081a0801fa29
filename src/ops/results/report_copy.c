#include "ops/results/results.h"
#include "workflow/report/best_basis.h"

static const Member FIELDS[] = {
    ANY_BASIS_FIELD, LANGUAGE_FIELD, PUBLIC_FIELD, PAIR_FIELD, BRIEF_FIELD,
};
static const Shape INPUT = {OBJECT_OF(ResultsInput, FIELDS)};

static const Member MEMBERS[] = {
    MEMBER(ReportCopy, html, "html", &TEXT_SHAPE, "the page, which needs no other file"),
    MEMBER(ReportCopy, is_public, "public", &BOOL_SHAPE, "whether it is the public edition"),
};
static const Shape RESULT = {OBJECT_OF(ReportCopy, MEMBERS)};

static bool run(OpCall *call, const void *value, void *result) {
    const ResultsInput *input = value;
    Presentation presentation;
    if (!results_read_presentation(call, input, &presentation) ||
        !results_add_agency(call, &presentation))
        return false;
    presentation.is_public |= call->role < ROLE_REVIEWER;
    presentation.script = input->script;
    ResultsOptions options = results_options_of(input);
    if (!op_given(call, "basis"))
        options.basis = best_basis(call->open_run);
    g_autoptr(ResultsOwner) owner = results_build_report(
        loaded_period_of_run(call->open_run, options.basis), options, call->job);
    if (!owner)
        return false;
    GString *html = g_string_new("");
    render_page(&owner->results, presentation, MEDIUM_HTML, html);
    *(ReportCopy *)result =
        (ReportCopy){OP_OWN(call, g_string_free(html, FALSE), g_free), presentation.is_public};
    return true;
}

const Operation OPERATION_REPORT_COPY = {
    "report.copy",
    "Take a copy of the brief or the report",
    "Nothing is saved. A viewer always gets the public edition.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_VIEWER,
    .needs = NEEDS_JOURNALS,
    .is_long = true,
    .is_for_pages = true,
    .run = run,
};
