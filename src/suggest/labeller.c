#include "suggest/labeller.h"

#include "base/fold.h"
#include "base/text.h"

struct Labeller {
    const Roster *roster;
};

Labeller *labeller_new(const Roster *roster) {
    Labeller *labeller = g_new0(Labeller, 1);
    labeller->roster = roster;
    return labeller;
}

void labeller_free(Labeller *labeller) {
    g_free(labeller);
}

static const char *padded(const char *text, Arena *arena) {
    return arena_printf(arena, " %s ", arena_take(arena, fold_text(text)));
}

Suggestions labeller_suggest(const Labeller *labeller, const Answer *answer, Arena *arena) {
    Suggestions all = {arena_strdup(arena, answer->text ? answer->text : "")};
    const char *words = padded(all.visible, arena);
    FOR_EACH (tracked, labeller->roster->subjects) {
        bool named = strstr(words, padded(tracked->subject.name, arena));
        FOR_EACH (alias, tracked->aliases)
            named |= strstr(words, padded(*alias, arena)) != NULL;
        Suggestion *one = LIST_ADD(arena, all.subjects);
        *one = (Suggestion){named, named, tracked_citations(tracked, answer->source_urls, arena),
                            .sure = !named};
        LIST_SET_EMPTY(arena, one->claims);
    }
    return all;
}
