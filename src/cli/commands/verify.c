#include "ops/verify/verify.h"
#include "cli/output.h"
#include "ops/input.h"

enum { UNCHECKED_SHOWN = 20 };

static void say_unchecked(const Call *call, const Verification *verification) {
    const VerifiedCounts *counts = &verification->counts;
    size_t imported =
        problems_errors(call->problems) ? 0 : (size_t)(counts->observations - counts->matched);
    size_t count = verification->unchecked.count;
    if (count || imported)
        say(call, "\nCannot be checked:\n");
    if (imported)
        say(call, "  %s: imported, with no capture to compare\n", COUNTED(imported, "observation"));
    for (size_t i = 0; i < MIN(count, UNCHECKED_SHOWN); i++) {
        const Unchecked *item = &verification->unchecked.items[i];
        say(call, "  %s: %s%s\n", QUOTE(item->ref), item->reason,
            item->file ? arena_printf(call->arena, " (%s:%zu)", item->file, (size_t)item->line)
                       : "");
    }
    if (count > UNCHECKED_SHOWN)
        say(call, "  and %s more, which --json lists\n", NUMBER(count - UNCHECKED_SHOWN));
}

static void say_checked(const Call *call, const VerifyResult *result) {
    const VerifiedCounts *counts = result->checked;
    if (!counts)
        return;
    say(call, "Checked the panel, %s, %s, %s, %s and %s.\n",
        COUNTED((size_t)counts->captures, "capture"),
        COUNTED((size_t)counts->observations, "observation"),
        COUNTED((size_t)counts->amendments, "amendment"),
        COUNTED((size_t)counts->actions, "action step"),
        COUNTED((size_t)counts->hashed, "evidence file"));
    if (counts->client_records)
        say(call, "Of the journals that outlast a cycle, checked %s and %s.\n",
            COUNTED((size_t)counts->client_records, "line"),
            COUNTED((size_t)counts->client_hashed, "evidence file"));
    if (result->verification.sample)
        say(call, "Sample data: this run is marked as invented, and is not a measurement.\n");
    say_unchecked(call, &result->verification);
}

static void say_verified(Call *call, const void *value) {
    const VerifyResult *result = value;
    say_checked(call, result);
    if (problems_errors(call->problems))
        return;
    if (result->is_bundle)
        say(call,
            "\nVerified %s: its %s are as listed, and its journals give the report's figures.\n"
            "Digest: %s\n%s\n",
            result->path, COUNTED((size_t)result->verification.files, "file"), result->digest,
            op_given(call->op, "digest")
                ? "That fits the digest you gave, so nothing has changed since it was made."
                : "Only if the sender gave you this same digest is the bundle unchanged.");
    else
        say(call,
            "\nVerified %s: no rule is broken, and nothing that it refers to is missing or "
            "changed.\n",
            result->path);
}

static void say_bundled(Call *call, const void *value) {
    const VerifyResult *result = value;
    say_checked(call, result);
    if (result->out)
        say(call,
            "\nWrote %s: %s.\nDigest: %s\n(SHA-256 of the ZIP itself: %s)\n\n"
            "Keep the digest, and give it to the client apart from the file. They check both "
            "with:\n"
            "  geoloop verify %s --digest %s\n",
            result->out, COUNTED((size_t)result->verification.files, "file"), result->digest,
            result->zip_digest,
            shell_word(call, arena_take(call->arena, g_path_get_basename(result->out))),
            result->digest);
}

const Command COMMAND_VERIFY = {
    .operation = &OPERATION_VERIFY,
    .example = "verify --dir runs/2026-09",
    .operands = "[BUNDLE]",
    .operands_most = 1,
    .operand_field = "bundle",
    .options = OPTIONS(DIR_OPTION, {"digest", "DIGEST"}),
    .say = say_verified,
    .refusal = "Not verified.",
};

const Command COMMAND_BUNDLE = {
    .operation = &OPERATION_BUNDLE,
    .example = "bundle --dir runs/2026-09 --out acme-september.zip",
    .options = OPTIONS(DIR_OPTION, {"out"}, {"basis", "BASIS"}),
    .say = say_bundled,
};
