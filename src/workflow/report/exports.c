#include "workflow/report/exports.h"

#include "render/export/records.h"

typedef struct {
    const Periods *runs;
    Export *export;
    GString *line;
} Writing;

static bool add_line(const Writing *writing) {
    GString *line = writing->line;
    bool added =
        spool_add(writing->export->bytes, line->str, line->len, writing->runs->job->problems);
    writing->export->records++;
    g_string_truncate(line, 0);
    return added;
}

static bool add_serp(const Capture *capture, const Panel *panel, size_t run G_GNUC_UNUSED,
                     void *context) {
    const Writing *writing = context;
    if (!capture_is_search(capture))
        return true;
    render_serp_record(panel, capture, writing->line);
    return add_line(writing);
}

static bool add_evidence(const Capture *capture, const Panel *panel, size_t run G_GNUC_UNUSED,
                         void *context) {
    const Writing *writing = context;
    render_evidence_record(panel, capture, writing->line);
    return add_line(writing);
}

static bool write_captures(const Periods *runs, Export *export, CaptureVisit add) {
    g_autoptr(GString) line = g_string_new("");
    return run_captures_each(runs, add, &(Writing){runs, export, line});
}

static bool write_serps(const Periods *runs, Export *export) {
    return write_captures(runs, export, add_serp);
}

static bool write_evidence(const Periods *runs, Export *export) {
    return write_captures(runs, export, add_evidence);
}

static bool write_keywords(const Periods *runs, Export *export) {
    g_autoptr(Positions) positions = run_captures_positions(runs, NULL);
    g_autoptr(GString) line = g_string_new("");
    if (!positions)
        return false;
    FOR_EACH (keyword, positions->keywords) {
        FOR_EACH (tracked, positions->subjects) {
            if (!tracked_is_admitted(*tracked, keyword->prompt, positions->panel))
                continue;
            render_keyword_record(positions->panel, keyword, *tracked, line);
            if (!add_line(&(Writing){runs, export, line}))
                return false;
        }
    }
    return true;
}

const char *const EXPORT_FORMAT_NAMES[] = {"serp", "keyword", "evidence", "csv", "xlsx", NULL};
const ExportFormat EXPORT_FORMATS[] = {
    {"-serp.jsonl", "Google search", write_serps},
    {"-keyword.jsonl", "Google search for a tracked subject", write_keywords},
    {"-evidence.jsonl", "capture", write_evidence},
};
G_STATIC_ASSERT(G_N_ELEMENTS(EXPORT_FORMATS) == EXPORT_CSV);

Export *export_new(const Periods *runs, const ExportFormat *format) {
    g_autoptr(Export) export = g_new(Export, 1);
    *export = (Export){spool_new()};
    if (!format->write(runs, export))
        return NULL;
    if (export->records)
        return g_steal_pointer(&export);
    problems_add(
        runs->job->problems, RULE_INPUT_MISSING, NOWHERE,
        "There is no %s to export.\nCollect some first: " NAME_OPERATION("status") " says how.",
        format->needs);
    return NULL;
}

void export_free(Export *export) {
    if (!export)
        return;
    spool_free(export->bytes);
    g_free(export);
}

typedef struct {
    const ResponseKind *kind;
    ResponseCount *count;
} Validation;

static void check_response(void *value, Check *check, const void *context) {
    ((const Validation *)context)->kind->check(value, check);
}

static void count_response(const Record *record, Check *check G_GNUC_UNUSED, void *context) {
    ResponseCount *count = ((Validation *)context)->count;
    count->records++;
    count->samples += ((const ResponseHead *)record->value)->sample;
}

bool responses_validate(const ResponseKind *kind, const RecordInput *source, const Job *job,
                        ResponseCount *count) {
    Reader reader = {kind->shape, check_response, count_response, &(Validation){kind, count}};
    return reader_run(&reader, source, job);
}
