#include "ops/outcome.h"

static void put_problem(JsonWriter *json, Problem worded, const Member *field) {
    g_autofree char *message = g_strjoin(" ", worded.what, worded.remedy, NULL);
    json_open_object(json, NULL);
    json_put_text(json, "file", worded.place.file);
    json_put_count(json, "line", (int64_t)worded.place.line);
    json_put_count(json, "record", (int64_t)worded.place.record);
    json_put_text(json, "pointer", worded.place.pointer ? worded.place.pointer : "");
    json_put_text(json, "rule", rule_id(worded.rule));
    json_put_text(json, "severity",
                  rule_gravity(worded.rule) == GRAVITY_WARNING ? "warning" : "error");
    json_put_text(json, "message", message);
    json_put_text(json, "remedy", worded.remedy);
    json_put_text(json, "field", field ? field->name : NULL);
    json_close_object(json);
}

void op_put_outcome(JsonWriter *json, const OpCall *call, const Problems *problems,
                    WordProblem *word, const void *context) {
    json_put_bool(json, "ok", problems_errors(problems) == 0);
    if (call && call->panel)
        json_put_bool(json, "sample", call->panel->sample);
    json_put_bool(json, "truncated",
                  problems_errors_dropped(problems) || problems_warnings_dropped(problems));
    json_open_list(json, "problems");
    for (size_t i = 0; i < problems_count(problems); i++) {
        const Problem *problem = problems_get(problems, i);
        put_problem(json, word(context, *problem),
                    op_faulty_field(call ? call->operation : NULL, problem));
    }
    json_close_list(json);
}
