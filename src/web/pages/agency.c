/* The name, logo and colour on the reports of the served folder's clients. agency/logo is the
 * picture. */
#include "ops/agency/agency.h"
#include "base/text.h"
#include "ops/input.h"
#include "web/http/call.h"
#include "web/parts/folder_listing.h"

/* A data: address is "data:TYPE;base64,BYTES". */
static void send_logo(WebRequest *request, const char *logo) {
    const char *type = logo + strlen("data:");
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(strchr(logo, ',') + 1, &length);
    request->is_foreign = true;
    request_send(request, 200, arena_strndup(request->arena, type, strcspn(type, ";")),
                 (const char *)bytes, length);
}

/* A damaged file still gets the page, from which it can be cleared. */
static void show(WebRequest *request, const AgencyResult *stored) {
    const Agency *agency = stored ? &stored->agency : &(Agency){0};
    bool is_typed = text_equal(request_text(request, "do"), "save");
    request_show(
        request, "agency", TR("Your agency"),
        json_pack("{s:o, s:o, s:b, s:b}", "name",
                  template_text(is_typed ? request_text(request, "name") : agency->name), "colour",
                  template_text(is_typed ? request_text(request, "colour") : agency->colour),
                  "hasLogo", agency->logo != NULL, "isSet", !stored || stored->dir));
}

static void get(WebRequest *request) {
    if (!workspace_folder(request->workspace))
        return;
    const AgencyResult *stored = folder_listing(request, &OPERATION_AGENCY_SHOW);
    if (!*request->rest)
        show(request, stored);
    else if (text_equal(request->rest, "logo") && stored && stored->has_logo)
        send_logo(request, stored->agency.logo);
}

/* The form shows the name and the colour, so an empty one is taken away. */
static OpCall *prepare_change(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_AGENCY_SET, NULL);
    OP_SET(call, "noName", bool) = !op_given(call, "name");
    OP_SET(call, "noColour", bool) = !op_given(call, "colour");
    return call;
}

static void post(WebRequest *request) {
    const char *folder = workspace_folder(request->workspace);
    bool clears = text_equal(request_text(request, "do"), "clear");
    if (!folder || *request->rest)
        return;
    OpCall *call =
        clears ? request_prepare(request, &OPERATION_AGENCY_CLEAR, NULL) : prepare_change(request);
    call->dir = folder;
    if (!op_run(call))
        return;
    const char *dir = ((const AgencyResult *)call->result)->dir;
    request_redirect(
        request, "/agency",
        !clears ? TR("Saved. Every report that is saved from now on has it.")
        : dir   ? TR("The agency that is set for a wider folder on the server counts here.")
                : TR("Reports no longer name an agency."));
}

const Route ROUTE_AGENCY = {"agency", .takes_rest = true, .get = get, .post = post};
