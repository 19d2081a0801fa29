#include "workflow/traffic/import.h"

#include "ops/traffic/traffic.h"

typedef struct {
    LIST_OF(InputFile) files;
    DayRange period;
    DateOrder date_order;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, files, "files", &FILES_SHAPE, "the exports or access logs, as they were saved"),
    MEMBER(Input, period.from, "from", &TEXT_SHAPE, "the first day, for a file that has no dates",
           .optional = true, .label = "First day"),
    MEMBER(Input, period.to, "to", &TEXT_SHAPE, "the last day, for a file that has no dates",
           .optional = true, .label = "Last day"),
    MEMBER(Input, date_order, "dateOrder", CHOICE_OF(DATE_ORDER_NAMES),
           "how to read a date like 3/4/2026", .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static bool check_day(OpCall *call, const char *field, const char *day) {
    return (day && time_parse_day(day, &(int32_t){0})) ||
           op_refuse(call, field,
                     "A period needs a day for " NAME_FIELD("%s") ".\nWrite it like 2026-09-10.",
                     field);
}

static bool check_period(OpCall *call, DayRange period) {
    if (!period.from && !period.to)
        return true;
    return check_day(call, "from", period.from) && check_day(call, "to", period.to) &&
           (strcmp(period.from, period.to) <= 0 ||
            op_refuse(call, "to", "The period ends before it begins.\nSwap the two days."));
}

static bool open_files(OpCall *call, const Input *input, TrafficFiles *files) {
    FOR_EACH (file, input->files) {
        const Spool *bytes = OP_OWN(call, op_spool_file(call, file, INT64_MAX), spool_free);
        if (!bytes)
            return false;
        *LIST_ADD(call->arena, *files) =
            (TrafficFile){file->name ? file->name : "The upload", bytes};
    }
    return true;
}

static bool run(OpCall *call, const void *given, void *value) {
    const Input *input = given;
    TrafficResult *result = value;
    const History *history = check_period(call, input->period) ? traffic_op_history(call) : NULL;
    ExportHints hints = {input->period, op_given(call, "dateOrder") ? &input->date_order : NULL};
    TrafficFiles files = {0};
    ImportedTraffic imported = {0};
    if (!history || !open_files(call, input, &files) ||
        !traffic_import(history, files, &hints, &imported, call->arena, call->job))
        return false;
    traffic_op_describe(imported.imports, result, call->arena);
    FOR_EACH (shown, result->imports)
        shown->is_new = *imported.is_new++;
    return true;
}

const Operation OPERATION_TRAFFIC_IMPORT = {
    "traffic.import",
    "Import a site's traffic",
    "It reads exports of Google Analytics, Matomo, Plausible, Search Console and Bing, and access "
    "logs. It keeps the figures of every file or of none, and never the files. Importing a file "
    "again changes nothing.",
    .input = &INPUT,
    .result = &TRAFFIC_IMPORTED_SHAPE,
    .role = ROLE_OWNER,
    .writes = true,
    .is_long = true,
    .run = run,
};
