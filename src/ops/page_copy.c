#include "ops/page_copy.h"

#include "ops/input.h"
#include "workflow/site/check.h"

void op_keep_action_page(OpCall *call, const Action *action, bool is_asked) {
    if (is_asked || !op_given(call, KEEP_PAGE_FIELD_NAME))
        site_keep_action_page(call->run, call->panel, action, is_asked, call->job);
}
