#include "base/text.h"
#include "ops/capture/capture.h"

static const Member FILED_MEMBERS[] = {
    MEMBER(FiledCapture, id, "id", &TEXT_SHAPE, "the capture's id"),
    MEMBER(FiledCapture, prompt_id, "promptId", &TEXT_SHAPE, "its question's id"),
    MEMBER(FiledCapture, outcome, "outcome", CHOICE_OF(OUTCOME_NAMES), "how the attempt went"),
};
static const Shape FILED_SHAPE = {OBJECT_OF(FiledCapture, FILED_MEMBERS)};
const Shape FILED_CAPTURES_SHAPE = {SHAPE_LIST, .items = &FILED_SHAPE};

#define COUNTRY NAME_FIELD("country")
#define METHOD NAME_FIELD("locationMethod")

bool session_input_read(OpCall *call, const SessionInput *session, StatedConditions *stated) {
    bool has_method = op_given(call, "locationMethod");
    stated->model = session->model;
    stated->context = op_given(call, "context") ? &session->context : NULL;
    stated->country = country_code(session->country, call->arena);
    stated->location = has_method ? session->location : LOCATION_UNAVAILABLE;
    bool was_seen = stated->location != LOCATION_UNAVAILABLE;
    if (session->country && !was_seen)
        return problems_add(call->problems, has_method ? RULE_LOCATION_MISMATCH : RULE_USAGE,
                            AT_FIELD("locationMethod"),
                            "A country goes with how it was seen.\n"
                            "Say that with " METHOD ", or leave out " COUNTRY ".");
    return session->country || !was_seen ||
           problems_add(call->problems, RULE_LOCATION_MISMATCH, AT_FIELD("country"),
                        "A country was seen, but nothing says which.\n"
                        "Give " COUNTRY ", or leave out " METHOD ".");
}

bool since_read(OpCall *call, const char *typed, Micros *since) {
    int32_t day = 0;
    *since = call->job->now;
    if (time_parse_day(typed, &day)) {
        *since = day * MICROS_A_DAY;
        return true;
    }
    return text_equal(typed, "now") || time_parse(typed, since) ||
           problems_add(call->problems, RULE_TIMESTAMP, AT_FIELD("since"),
                        NAME_FIELD("since") " is %s, which is not a real day, or a time with a "
                                            "zone.\nWrite it like 2026-09-10 or "
                                            "2026-09-10T10:00:00Z.",
                        QUOTE(typed));
}
