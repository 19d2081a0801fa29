#include "workflow/demo/claims.h"

#include "workflow/claims/checks.h"

static ClaimVerdict verdict_on(const json_t *story, const char *language, const char *name,
                               Verdict verdict) {
    const char *client = json_text_at(story_brand(story, DEMO_CLIENT), "id");
    const json_t *brands = json_at(json_at(json_at(story, "words"), language), "brands");
    const char *copy = json_text_at(story, "reference.copy");
    return (ClaimVerdict){{json_text_at(json_at(json_at(brands, client), name), "text"), client,
                           FACT_PRICE, verdict, json_text_at(story, "reference.url"),
                           json_text_at(story, "reference.version"), .copy = copy, strlen(copy),
                           "pricing.txt"},
                          language,
                          DEMO_REVIEWER};
}

bool demo_check_claim(const json_t *story, const Run *run, const char *name, Verdict verdict,
                      const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(History) history = history_of_run_whole(run, job);
    for (const char *const *language = DEMO_LANGUAGES; history && *language; language++) {
        ClaimVerdict given = verdict_on(story, *language, name, verdict);
        if (!claim_checks_add(history, &given, &(int64_t){0}, arena, job))
            return false;
    }
    return history != NULL;
}
