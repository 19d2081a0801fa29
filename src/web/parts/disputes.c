#include "web/parts/disputes.h"

#include "base/markup/template.h"
#include "base/text.h"

static const char *labels_text(bool mentioned, bool recommended) {
    return !mentioned    ? TR("not mentioned")
           : recommended ? TR("mentioned and recommended")
                         : TR("mentioned, but not recommended");
}

json_t *dispute_describe(const Suggestion *suggestion) {
    if (!suggestion->disputed)
        return json_null();
    return json_pack("{s:o, s:s, s:s}", "model", template_text(suggestion->judge), "rules",
                     labels_text(suggestion->rules_mentioned, suggestion->rules_recommended),
                     "judge",
                     labels_text(suggestion->judge_mentioned, suggestion->judge_recommended));
}
