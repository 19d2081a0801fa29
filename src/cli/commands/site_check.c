#include "base/text.h"
#include "cli/commands/site_show.h"
#include "cli/operation.h"
#include "cli/output.h"

static void say_site_check(Call *call, const void *value) {
    const SiteChecked *result = value;
    const SiteCheck *check = &result->check;
    FOR_EACH (page, check->pages) {
        say(call, "%-10s  %s\n", page->outcome ? page->outcome : FETCH_PURPOSES[page->purpose],
            page->url);
        if (page->reason)
            say(call, "%-10s  %s.\n", "", page->reason);
    }
    if (check->is_dry_run)
        say(call, "It would fetch %s, the sitemap and each site's robots.txt. Nothing was sent.\n",
            COUNTED(check->pages.count, "page"));
    else
        say(call, "Read %s of %s.\n", NUMBER((size_t)check->read),
            COUNTED(check->pages.count, "page"));
    if (check->left_out)
        say(call, "A limit left out %s.\n", COUNTED((size_t)check->left_out, "further page"));
    if (result->findings)
        say_site_findings(call, result->findings);
}

const Command COMMAND_SITE_CHECK = {
    .operation = &OPERATION_SITE_CHECK,
    .example = "site check --dir clients/acme",
    .options = OPTIONS({"own-pages"}, {"other-pages"}, {"dry-run"}, DIR_OPTION),
    .say = say_site_check,
};
