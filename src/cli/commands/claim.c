#include "ops/claim/claim.h"
#include "cli/operation.h"
#include "cli/output.h"

enum { COUNTED_SHOWN = 5 };

static void say_claim(Call *call, const ListedClaim *claim) {
    TextList engines = {0};
    FOR_EACH (surface, claim->surfaces)
        *LIST_ADD(call->arena, engines) = surface_label(surface->text);
    say(call, "%s  %s%s\n  %s\n  %s on %s, from %s to %s\n", claim->id,
        CLAIM_STATE_NAMES[claim->state], claim->is_fading ? ", fading" : "", claim->words,
        COUNTED((size_t)claim->answers, "answer"),
        arena_take(call->arena, text_list_join(engines, ", ")),
        DAY_TEXT(time_day(claim->first_seen.at)), DAY_TEXT(time_day(claim->last_seen.at)));
    if (claim->contradicts.count)
        say(call, "  Contradicted by %s\n",
            arena_take(call->arena, text_list_join(claim->contradicts, ", ")));
}

static void say_list(Call *call, const void *value) {
    const ClaimListResult *result = value;
    say_if_sample(call);
    FOR_EACH (claim, result->claims) {
        say_claim(call, claim);
        say(call, "\n");
    }
    if (result->total)
        say(call, "%zu of %s. Next: geoloop claim show ID%s\n", result->claims.count,
            COUNTED((size_t)result->total, "claim"), dir_flag(call));
    else
        say(call, "No such claim about the client was found in the answers.\n");
}

static void say_counted(Call *call, const char *title, CountedTexts counted) {
    if (counted.count)
        say(call, "\n%s\n", title);
    for (size_t i = 0; i < MIN(counted.count, COUNTED_SHOWN); i++)
        say(call, "  %4lld  %s\n", (long long)counted.items[i].answers, counted.items[i].text);
    if (counted.count > COUNTED_SHOWN)
        say(call, "        and %zu more\n", counted.count - COUNTED_SHOWN);
}

static void say_shown(Call *call, const void *value) {
    const ClaimShowResult *result = value;
    say_if_sample(call);
    say_claim(call, &result->claim);
    say(call, "\nAnswers that carry it\n");
    FOR_EACH (step, result->course.steps)
        if (step->answers)
            say(call, "  %s: %lld of %lld\n", step->cycle, (long long)step->carrying,
                (long long)step->answers);
        else
            say(call, "  %s: not measured\n", step->cycle);
    say_counted(call, "Its wordings", result->wordings);
    say_counted(call, "Cited beside it", result->claim.sources);
    if (result->claim.state != CLAIM_INCORRECT || !result->prompt_ids.count)
        return;
    say(call, "\nTo correct it: geoloop action add");
    FOR_EACH (id, result->prompt_ids)
        say(call, " --prompt %s", shell_word(call, *id));
    say(call, " --url URL --change TEXT%s\n", dir_flag(call));
}

static void say_lapsed(Call *call, const void *value) {
    const ClaimCheckResult *result = value;
    if (result->lapsed)
        say(call, "%s lapsed. Next: geoloop claim list --state lapsed%s\n",
            COUNTED((size_t)result->lapsed, "verdict"), dir_flag(call));
}

static void say_checked(Call *call, const void *value) {
    const ClaimCheckResult *result = value;
    say(call, "Checked as %s: %s\nIt is in %s so far, and Review fills the verdict in.\n",
        VERDICT_NAMES[result->fact.verdict], result->fact.claim,
        COUNTED((size_t)result->answers, "answer"));
    say_lapsed(call, result);
}

const Command COMMAND_CLAIM_LIST = {
    .operation = &OPERATION_CLAIM_LIST,
    .example = "claim list --state unchecked --dir clients/acme",
    .options = OPTIONS({"state", "STATE"}, {"search", "WORDS"}, {"limit", "N"}, DIR_OPTION),
    .say = say_list,
};

const Command COMMAND_CLAIM_SHOW = {
    .operation = &OPERATION_CLAIM_SHOW,
    .example = "claim show k3f9a01c27be4",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS(DIR_OPTION),
    .say = say_shown,
};

const Command COMMAND_CLAIM_CHECK = {
    .operation = &OPERATION_CLAIM_CHECK,
    .example = "claim check k3f9a01c27be4 --category price --verdict incorrect --references "
               "https://acme.example/pricing --reference-version 2026-09-10 --copy pricing.pdf "
               "--reviewer 'Your Name'",
    ONE_OPERAND("ID", "id"),
    .options = OPTIONS({"category", "CATEGORY"}, {"verdict", "VERDICT"}, {"references", "URLS"},
                       {"reference-version", "TEXT", .field = "version"}, {"copy", "FILE"},
                       {"note", "TEXT"}, {"reviewer", "NAME"}, DIR_OPTION),
    .say = say_checked,
};

const Command COMMAND_CLAIM_LAPSE = {
    .operation = &OPERATION_CLAIM_LAPSE,
    .example = "claim lapse https://acme.example/pricing --reviewer 'Your Name'",
    ONE_OPERAND("URL", "reference"),
    .options = OPTIONS({"reviewer", "NAME"}, DIR_OPTION),
    .say = say_lapsed,
};
