#include "base/text.h"
#include "cli/operation.h"
#include "cli/output.h"
#include "ops/table.h"
#include "ops/traffic/pages.h"
#include "render/report/traffic_words.h"

static void say_counts(Call *call, const char *stage, PageCountsList list) {
    FOR_EACH (counts, list)
        say(call, "  %s: %s (%s, %s)\n", stage,
            traffic_figures_text(counts->figures, counts->series.origin, call->arena),
            traffic_origin_title(counts->series.origin),
            traffic_period_text(&counts->series, call->arena));
}

static void say_page(Call *call, const ShownPage *page) {
    say(call, "%s\n", page->name);
    if (page->allowance) {
        g_autofree char *blocked = text_list_join(page->allowance->blocked, ", ");
        say(call, "  allowed: %s%s (robots.txt of %s)\n", *blocked ? "not for " : "for all",
            blocked, DAY_TEXT(time_day(page->allowance->read_at.at)));
    }
    say_counts(call, "crawled", page->crawled);
    if (page->citing)
        say(call, "  cited: %s of %s\n", NUMBER((size_t)page->citing->answers),
            COUNTED((size_t)page->citing->of, "answer"));
    say_counts(call, "reported", page->reported);
    say_counts(call, "visited", page->visited);
}

static void say_pages(Call *call, const void *value) {
    const PagesResult *result = value;
    FOR_EACH (page, result->pages)
        say_page(call, page);
    say(call, "%s of %s. A line that is left out is not measured.\n", NUMBER(result->pages.count),
        COUNTED((size_t)result->total, "page"));
    say_if_sample(call);
}

const Command COMMAND_TRAFFIC_PAGES = {
    .operation = &OPERATION_TRAFFIC_PAGES,
    .example = "traffic pages --month 2026-09 --dir clients/acme",
    .options = OPTIONS({"month", "MONTH"}, {"limit", "N"}, DIR_OPTION),
    .say = say_pages,
};
