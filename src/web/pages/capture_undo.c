/* What was filed last, and taking it back. */
#include "base/text.h"
#include "ops/capture/capture.h"
#include "web/http/call.h"
#include "web/pages/capture.h"

#define LAST_FILED "filed"
/* The lone local user need not have given a name. It is stored, and so is not translated. */
#define UNNAMED "The person who filed it"

json_t *capture_describe_last(const WebRequest *request) {
    const char *id = request_recall(request, LAST_FILED);
    const CaptureEntry *entry = id ? captures_find(request->open_run->captures, id) : NULL;
    if (!entry || request->job->now - entry->observed_at > MICROS_A_DAY)
        return json_null();
    return json_pack("{s:o, s:s, s:s, s:o}", "id", template_text(entry->id), "address",
                     request_address(request, "answer/%s", request_escape(request, entry->id)),
                     "label", surface_label(entry->surface), "question",
                     template_text(entry->prompt->text));
}

static const char *describe_filed(const Capture *capture, Arena *arena) {
    const char *engine = surface_label(capture->conditions.surface);
    if (capture_sources_are_unknown(capture))
        return arena_printf(
            arena, TR("Saved for %s: answered, with unknown sources. It enters no citation rate."),
            engine);
    size_t links = capture_cited_urls(capture, arena).count;
    if (capture->outcome == OUTCOME_ANSWERED)
        return arena_printf(arena,
                            TR_PLURAL(links, "Saved for %s: answered with %s cited link.",
                                      "Saved for %s: answered with %s cited links."),
                            engine, NUMBER(links));
    if (capture->outcome == OUTCOME_NO_OVERVIEW)
        return arena_printf(arena, TR("Saved for %s: no Overview."), engine);
    return arena_printf(arena,
                        capture->outcome == OUTCOME_UNAVAILABLE
                            ? TR("Saved for %s: unavailable (%s). It enters no rate.")
                            : TR("Saved for %s: failed (%s). It enters no rate."),
                        engine, TR(capture->reason));
}

const char *capture_note_filed(WebRequest *request, const Capture *capture) {
    request_remember(request, LAST_FILED, capture->id);
    g_autofree char *limitations = text_list_join(capture->limitations, " ");
    return arena_printf(request->arena, "%s %s", describe_filed(capture, request->arena),
                        limitations);
}

void capture_undo(WebRequest *request, const char *here) {
    OpCall *call = request_prepare(request, &OPERATION_CAPTURE_UNDO,
                                   FORM_NAMES("id", "undo", "reviewer", NULL));
    const char *name = request_recall(request, "reviewer");
    op_set_text(call, "reviewer", name ? name : UNNAMED);
    if (!op_run(call))
        return;
    const Capture *capture = ((const CaptureResult *)call->result)->captures.items->capture;
    request_redirect(request,
                     arena_printf(request->arena, "%s&prompt=%s&surface=%s&session=%u&undone=yes",
                                  here, request_escape(request, capture->prompt_id),
                                  request_escape(request, capture->conditions.surface),
                                  (unsigned)capture->session_number),
                     TR("Undone. It is in no figure, and this attempt is open again."));
}
