/* Handing runs to other programs, and checking the records that result. */
#pragma once

#include "model/response.h"
#include "workflow/report/run_captures.h"

typedef struct {
    Spool *bytes;
    size_t records;
} Export;

void export_free(Export *export);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Export, export_free)

typedef struct {
    const char *ending; /* of the file's name */
    const char *needs;  /* completes "There is no … to export" */
    bool (*write)(const Periods *runs, Export *export);
} ExportFormat;

/* The names are NULL-terminated, and in the order of the formats. The last two are written by
 * workflow/report/save_tables.h. */
enum { EXPORT_CSV = 3, EXPORT_XLSX };
extern const char *const EXPORT_FORMAT_NAMES[];
extern const ExportFormat EXPORT_FORMATS[];

/* NULL after a problem, which having nothing to export is. */
Export *export_new(const Periods *runs, const ExportFormat *format);

typedef struct {
    size_t records;
    size_t samples;
} ResponseCount;

/* Holds a file of one kind of record against every rule. */
bool responses_validate(const ResponseKind *kind, const RecordInput *source, const Job *job,
                        ResponseCount *count);
