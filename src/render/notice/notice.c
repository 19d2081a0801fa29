#include "render/notice/notice.h"

#include "base/json/writer.h"
#include "base/text.h"
#include "render/report/row_labels.h"

enum { NAME_LENGTH_MAX = 120, REASON_LENGTH_MAX = 400 };

static const char *one_line(const char *text, size_t most, Arena *arena) {
    g_autoptr(GString) line = g_string_new("");
    text_append_visible(line, text_shorten(text, most, arena));
    return arena_strdup(arena, line->str);
}

const char *notice_name(const char *name, Arena *arena) {
    return one_line(name, NAME_LENGTH_MAX, arena);
}

const char *notice_engine(const char *surface, Arena *arena) {
    RowLabels *labels = row_labels_new(arena);
    const char *name = notice_name(row_labels_surface_name(labels, surface), arena);
    row_labels_free(labels);
    return name;
}

static const char *tell_failing(const Alert *alert, JsonWriter *json, Arena *arena) {
    json_put_text(json, "engine", alert->engine);
    json_put_text(json, "reason", alert->reason);
    const char *reason = alert->reason
                             ? arena_printf(arena, "Its latest failure: %s\n\n",
                                            one_line(alert->reason, REASON_LENGTH_MAX, arena))
                             : "";
    return arena_printf(arena,
                        "the engine %s is failing.\n\n%sCheck its key, its credit and the "
                        "service's status. A failed attempt never counts against the brand.",
                        notice_engine(alert->engine, arena), reason);
}

static const char *tell_cap(const Alert *alert, JsonWriter *json, Arena *arena) {
    json_put_int(json, "cap", alert->cap);
    json_put_count(json, "unanswered", alert->unanswered);
    const char *rest = alert->unanswered
                           ? arena_printf(arena, ", with %s still to be sent",
                                          COUNTED((size_t)alert->unanswered, "request"))
                           : "";
    return arena_printf(arena,
                        "the monthly cap of %s is reached%s.\n\nNothing more is asked until next "
                        "month, unless you raise the cap.",
                        COUNTED((size_t)alert->cap, "request"), rest);
}

static const char *tell_model(const Alert *alert, JsonWriter *json, Arena *arena) {
    json_put_text(json, "engine", alert->engine);
    json_put_text(json, "modelBefore", alert->model_before);
    json_put_text(json, "modelAfter", alert->model_after);
    return arena_printf(arena,
                        "the engine %s now answers with the model %s, in place of %s.\n\n"
                        "Answers of different models are never compared, so this engine's trend "
                        "starts again here. Check that this is the model that you want to track.",
                        notice_engine(alert->engine, arena), notice_name(alert->model_after, arena),
                        notice_name(alert->model_before, arena));
}

static const struct {
    const char *kind;
    const char *subject;
    const char *(*tell)(const Alert *alert, JsonWriter *json, Arena *arena);
} ALERTS[] = {
    [ALERT_ENGINE_FAILING] = {"engine-failing", "geoloop alert: an engine is failing",
                              tell_failing},
    [ALERT_CAP_REACHED] = {"cap-reached", "geoloop alert: a monthly cap is reached", tell_cap},
    [ALERT_MODEL_CHANGED] = {"model-changed", "geoloop alert: an engine's model has changed",
                             tell_model},
};

Notice notice_of_alert(const char *client_name, const Alert *alert, Arena *arena) {
    g_autoptr(GString) details = g_string_new("");
    JsonWriter json = json_writer(details, JSON_ONE_LINE);
    json_open_object(&json, NULL);
    json_put_text(&json, "cycle", alert->cycle);
    const char *told = ALERTS[alert->kind].tell(alert, &json, arena);
    json_close_object(&json);
    const char *cycle =
        alert->cycle ? arena_printf(arena, ", cycle %s", notice_name(alert->cycle, arena)) : "";
    return (Notice){ALERTS[alert->kind].kind, ALERTS[alert->kind].subject,
                    arena_printf(arena, "%s%s: %s\n", notice_name(client_name, arena), cycle, told),
                    arena_strdup(arena, details->str)};
}

Notice notice_of_test(const char *channel_name, Arena *arena) {
    return (Notice){"test", "geoloop test message",
                    arena_printf(arena,
                                 "This is a test of the channel %s.\n\n"
                                 "geoloop's digests and alerts will arrive here.\n",
                                 notice_name(channel_name, arena))};
}
