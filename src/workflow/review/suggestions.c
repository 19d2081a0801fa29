#include "workflow/review/suggestions.h"

#include "suggest/labeller.h"
#include "workflow/review/second_opinion.h"

struct Suggester {
    const OpenRun *open_run;
    const Roster *roster;
    Labeller *labeller; /* made when first needed */
};

Suggester *suggester_new(const OpenRun *open_run, const Roster *roster) {
    return g_memdup2(&(Suggester){open_run, roster}, sizeof(Suggester));
}

void suggester_free(Suggester *suggester) {
    if (suggester)
        g_clear_pointer(&suggester->labeller, labeller_free);
    g_free(suggester);
}

Suggestions suggester_ask(Suggester *suggester, const Capture *capture, Arena *arena) {
    if (!suggester->labeller)
        suggester->labeller = labeller_new(suggester->roster);
    const Prompt *prompt = panel_find_prompt(suggester->open_run->panel, capture->prompt_id);
    Answer answer = {capture->text, prompt->language, capture_cited_urls(capture, arena),
                     prompt->text};
    Suggestions all = labeller_suggest(suggester->labeller, &answer, arena);
    JudgementList judgements = judgements_of(suggester->open_run->judgements, capture->id);
    for (size_t i = 0; judgements.count && i < all.subjects.count; i++) {
        const Judgement *from = NULL;
        const Opinion *opinion =
            judgement_list_find(judgements, suggester->roster->subjects.items[i].subject.id, &from);
        if (opinion)
            suggestion_take_opinion(&all.subjects.items[i], opinion, from->model, capture->text,
                                    all.visible, arena);
    }
    return all;
}

uint64_t suggester_digest(const Suggester *suggester) {
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_INDENTED);
    roster_write(suggester->roster, &writer, NULL);
    return hash_bytes(text->str, text->len,
                      hash_bytes(GEOLOOP_VERSION, strlen(GEOLOOP_VERSION),
                                 judgements_digest(suggester->open_run->judgements)));
}
