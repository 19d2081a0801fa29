/* One XML file inside a workbook's ZIP, read as a stream. Names come without their namespace, since
 * the strict and the usual form of the format differ only in that. */
#pragma once

#include "base/check.h"
#include "base/os/spool.h"

typedef struct XlsxPart XlsxPart;

struct XlsxPart {
    void (*open)(XlsxPart *part, const char *name, const char **attributes);
    void (*close)(XlsxPart *part, const char *name); /* may be NULL */
    void *context;
    GString *text;     /* where it is set, the characters that are met are added to it */
    bool is_stopped;   /* set it to end the reading, which is no fault */
    const char *fault; /* set it to refuse the workbook: it completes "The workbook " */
};

typedef struct {
    const Spool *bytes;
    int64_t unpacked_max; /* of one part */
    Check *check;
} XlsxFile;

typedef enum { PART_FAILED, PART_ABSENT, PART_READ } PartResult;

PartResult xlsx_part_read(const XlsxFile *file, const char *path, XlsxPart *part);
/* NULL when there is none. */
const char *xlsx_attribute(const char **attributes, const char *name);
/* Reports a workbook that cannot be read. Returns false. */
bool xlsx_refuse(const XlsxFile *file, Rule rule, const char *fault);
