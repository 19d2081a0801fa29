#include "workflow/run/capture_match.h"

#include "base/text.h"
#include "model/review.h"
#include "store/run.h"

/* What an observation takes from its capture, and no review may change. */
static const char *const COPIED[] = {"id",
                                     "sampleId",
                                     "sessionId",
                                     "sessionContext",
                                     "promptId",
                                     "observedAt",
                                     "surface",
                                     "model",
                                     "collectionMethod",
                                     "observedCountry",
                                     "status",
                                     "locationMethod",
                                     "overviewPresent",
                                     "rawResponse",
                                     "evidenceRefs",
                                     "errorReason",
                                     "sourceUrls",
                                     NULL};

static const char *member_json(const Member *member, const Observation *observation, GString *out) {
    JsonWriter writer = json_writer(g_string_truncate(out, 0), JSON_ONE_LINE);
    shape_write(&writer, NULL, member->shape, (const char *)observation + member->offset);
    return g_strchomp(out->str);
}

/* Some of `text`, from a little before the place where it parts from `other`. */
static const char *excerpt(const char *text, const char *other, Arena *arena) {
    enum { BEFORE = 30, SHOWN = 90 };
    const char *start = text;
    for (; *start && *start == *other; other++)
        start++;
    for (int i = 0; i < BEFORE && start > text; i++)
        start = g_utf8_find_prev_char(text, start);
    return arena_printf(arena, "%s%s", start > text ? "…" : "", text_shorten(start, SHOWN, arena));
}

void observation_check_against_capture(const Observation *observation, const Capture *capture,
                                       size_t line, const Panel *panel, Check *check) {
    Observation wanted =
        review_start(capture, &(Tracked){.subject = observation->subject}, panel, check->arena);
    const Shape *shape = observation_shape(panel);
    g_autoptr(GString) left = g_string_new("");
    g_autoptr(GString) right = g_string_new("");
    for (const Member *member = shape->members; member < shape->members + shape->member_count;
         member++) {
        if (!g_strv_contains(COPIED, member->name))
            continue;
        const char *here = member_json(member, observation, left);
        const char *there = member_json(member, &wanted, right);
        if (!text_equal(here, there))
            check_report(check, RULE_CAPTURE_MISMATCH, POINTER(check, "/%s", member->name),
                         "%s is %s, and its capture, on line %zu of " RUN_CAPTURES ", gives %s.\n"
                         "Put the changed journal back from a backup, or void the capture and file "
                         "it again.",
                         member->name, excerpt(here, there, check->arena), line,
                         excerpt(there, here, check->arena));
    }
}
