#include "web/parts/role_title.h"

#include "base/language.h"

static const char *const ROLE_TITLES[] = {
    [ROLE_NONE] = TR_LATER("No role"),
    [ROLE_VIEWER] = TR_LATER("Viewer"),
    [ROLE_REVIEWER] = TR_LATER("Reviewer"),
    [ROLE_OWNER] = TR_LATER("Owner"),
};

const char *role_title(Role role) {
    return TR(ROLE_TITLES[role]);
}
