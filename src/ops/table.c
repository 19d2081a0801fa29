#include "ops/table.h"

#include "base/text.h"

#define OPERATION_ADDRESS(name) &OPERATION_##name,
const Operation *const OPERATIONS[] = {OPERATION_ROWS(OPERATION_ADDRESS) NULL};

const Operation *operation_named(const char *name) {
    for (const Operation *const *operation = OPERATIONS; *operation; operation++)
        if (text_equal((*operation)->name, name))
            return *operation;
    return NULL;
}
