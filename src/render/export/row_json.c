#include "render/export/row_json.h"

#include "render/export/overall_json.h"

void json_put_row_key(JsonWriter *json, const RowKey *key) {
    const SubjectConditions *subject_conditions = key->subject_conditions;
    json_open_object(json, "key");
    json_put_text(json, "subjectId", subject_conditions->subject_id);
    json_put_text(json, "subjectDomain", subject_conditions->subject_domain);
    json_put_text(json, "subjectKind", subject_conditions->subject_kind);
    json_put_bool(json, "control", subject_conditions->control);
    json_put_text(json, "surface", subject_conditions->conditions.surface);
    json_put_text(json, "model", subject_conditions->conditions.model);
    json_put_text(json, "collectionMethod", METHOD_NAMES[subject_conditions->conditions.method]);
    json_put_text(json, "sessionContext", CONTEXT_NAMES[subject_conditions->conditions.context]);
    json_put_text(json, "observedCountry", subject_conditions->conditions.country);
    json_put_text(json, "locationMethod", LOCATION_NAMES[subject_conditions->conditions.location]);
    if (key->prompt) {
        json_put_text(json, "cohort", key->prompt->cohort);
        json_put_text(json, "intent", INTENT_NAMES[key->prompt->intent]);
        json_put_text(json, "language", key->prompt->language);
        json_put_text(json, "market", key->prompt->market);
    }
    if (key->grain == BY_DAY)
        json_put_text(json, "day", DAY_TEXT(key->day));
    json_close_object(json);
}

void json_put_rate(JsonWriter *json, const char *name, Rate rate, const Spread *spread) {
    json_open_object(json, name);
    json_put_int(json, "count", rate.count);
    json_put_int(json, "of", rate.of);
    json_put_number(json, "rate", rate_value(rate));
    if (spread)
        json_put_range(json, spread->range);
    json_close_object(json);
}
