/* One line on order of mention, under the leaderboard and on the same answers. */
#include "render/brief/parts.h"
#include "render/report/section_order.h"

void brief_put_order(const Brief *brief) {
    const Results *results = brief->view->results;
    if (brief->metric != MAIN_MENTION || !results->mention_order.read)
        return;
    ObservationEntries attempts =
        brief_attempts(brief, brief->standing->subject, brief->standing->overall.surfaces.counted,
                       &brief->standing->overall.whole, brief->arena);
    NamedFirst named = named_first_of(&results->mention_order, attempts, brief->arena);
    if (!named.named.count)
        return;
    Cell sentence = {arena_printf(brief->arena, TR("%s is the first tracked brand named in %s."),
                                  brief->name, answers_text(named.rate, brief->arena))};
    order_link_counts(brief->view, &sentence, &named, brief->name);
    page_linked_aside(brief->view->page, &sentence);
}
