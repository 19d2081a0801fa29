#include "render/export/sample_json.h"

void agreement_put_json(JsonWriter *json, Agreement agreement) {
    json_put_int(json, "tp", agreement.yes_yes);
    json_put_int(json, "fp", agreement.yes_no);
    json_put_int(json, "fn", agreement.no_yes);
    json_put_int(json, "tn", agreement.no_no);
    json_put_number(json, "agreement", agreement_share(agreement));
    json_put_number(json, "kappa", agreement_kappa(agreement));
    json_put_number(json, "ac1", agreement_ac1(agreement));
}

static void put_subject(JsonWriter *json, const SubjectCheck *check) {
    json_open_object(json, NULL);
    json_put_text(json, "subjectId", check->subject->id);
    for (size_t i = 0; i < MAIN_METRIC_COUNT; i++) {
        json_open_object(json, metric_name(MAIN_METRICS[i]));
        agreement_put_json(json, check->agreements[i]);
        json_put_bool(json, "poor", agreement_is_poor(check->agreements[i]));
        json_close_object(json);
    }
    json_close_object(json);
}

static void put_judges(JsonWriter *json, const SampleCheck *check) {
    json_open_list(json, "judges");
    FOR_EACH (judge, check->judges) {
        json_open_object(json, NULL);
        json_put_text(json, "model", judge->model);
        json_put_int(json, "labels", judge->agreed.of);
        json_put_int(json, "agreed", judge->agreed.count);
        json_close_object(json);
    }
    json_close_list(json);
}

void sample_check_put_json(JsonWriter *json, const SampleCheck *check) {
    Rate agreed = sample_check_agreed(check);
    json_open_object(json, "checked");
    json_put_int(json, "answers", (int64_t)check->answers);
    json_put_int(json, "drawn", (int64_t)check->drawn);
    json_put_int(json, "reviewed", (int64_t)check->reviewed);
    json_put_int(json, "labels", agreed.of);
    json_put_int(json, "agreed", agreed.count);
    if (check->judges.count)
        put_judges(json, check);
    json_open_list(json, "subjects");
    FOR_EACH (subject, check->subjects)
        put_subject(json, subject);
    json_close_list(json);
    json_close_object(json);
}
