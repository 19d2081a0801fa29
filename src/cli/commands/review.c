#include "ops/review/review.h"

#include "cli/operation.h"
#include "cli/output.h"
#include "workflow/review/audit.h"
#include "workflow/review/sample.h"
#include "workflow/run/backlog.h"

enum { SAMPLE_ADVISED = 50 };

static void say_next(Call *call) {
    const OpenRun *open_run = call->op->open_run;
    const char *next = "review export";
    if (!review_count_pending(open_run))
        next = "report";
    else if (sample_is_reviewed(open_run))
        next = "report --basis audited";
    say(call, "Next: geoloop %s%s\n", next, dir_flag(call));
}

static void say_exported(Call *call, const void *value) {
    const SheetExportResult *result = value;
    say_if_sample(call);
    if (!result->out) {
        say(call, "%s, so no sheet was written.\nNext: geoloop status%s\n",
            !call->op->open_run->roster->subjects.count ? "The run has no subject"
            : call->operands.count ? "No answer to those questions awaits review"
                                   : "Nothing awaits review",
            dir_flag(call));
        return;
    }
    say(call, "Wrote %s: %s, one for each answer and subject.\n", result->out,
        COUNTED((size_t)result->rows, "row"));
    if (result->only_drawn)
        say(call, "It holds the random sample alone. Check every row of it.\n");
    if (result->unsure)
        say(call, "Unsure, and so at the top: %s.\n", COUNTED((size_t)result->unsure, "row"));
    say(call, "Open it, correct the suggested labels, and put an x under \"checked\" on each row "
              "that you have read.\n");
    say(call, "Next: geoloop review import %s --reviewer 'Your Name'%s\n",
        shell_word(call, result->out), dir_flag(call));
}

static void say_imported(Call *call, const void *value) {
    const SheetImportResult *result = value;
    say_if_sample(call);
    say(call, "Recorded %s by %s.\n", COUNTED((size_t)result->recorded, "review"),
        result->reviewer);
    if (result->unchanged)
        say(call, "Already in the journal: %s.\n", COUNTED((size_t)result->unchanged, "row"));
    if (result->unchecked)
        say(call, "Not checked, and so left out: %s.\n", COUNTED((size_t)result->unchecked, "row"));
    if (result->pending)
        say(call, "Still awaiting review: %s.\n", COUNTED((size_t)result->pending, "answer"));
    say_next(call);
}

static void say_drawn(Call *call, const void *value) {
    const SampleResult *result = value;
    say_if_sample(call);
    say(call, "Drew %s of %s at random, and froze the suggestions for all of them.\n",
        NUMBER((size_t)result->drawn), COUNTED((size_t)result->answers, "answer"));
    if (result->drawn < MIN(result->answers, SAMPLE_ADVISED))
        say(call,
            "With fewer than %d, the ranges will be wide. A larger number enlarges the sample.\n",
            SAMPLE_ADVISED);
    if (result->pending)
        say(call,
            "Review every one that is left (%s): `geoloop serve` and the sheet offer them first.\n",
            NUMBER((size_t)result->pending));
    say_next(call);
}

const Command COMMAND_REVIEW_SAMPLE = {
    .operation = &OPERATION_REVIEW_SAMPLE,
    .details = "The draw and the suggestions are recorded in audit.jsonl. Once every drawn answer "
               "is reviewed, `report --basis audited` gives the report over all the answers. "
               "Draw after collection has ended, and at least 50. A larger N enlarges a sample "
               "that was already drawn.",
    .example = "review sample 100",
    ONE_OPERAND("N", "size"),
    .say = say_drawn,
};

const Command COMMAND_REVIEW_EXPORT = {
    .operation = &OPERATION_REVIEW_EXPORT,
    .example = "review export --out review.csv",
    .operands = "[PROMPT_ID…]",
    .operands_most = SIZE_MAX,
    .operand_field = "prompts",
    .options = OPTIONS({"out"}, {"format", "FORMAT"}, {"all"}, DIR_OPTION),
    .say = say_exported,
};

const Command COMMAND_REVIEW_IMPORT = {
    .operation = &OPERATION_REVIEW_IMPORT,
    .example = "review import review.csv --reviewer 'Your Name'",
    ONE_OPERAND("FILE", "file"),
    .options = OPTIONS({"reviewer", "NAME"}, DIR_OPTION),
    .say = say_imported,
};
