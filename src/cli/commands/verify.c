#include "workflow/verify/verify.h"
#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/verify/bundle.h"

enum { UNCHECKED_SHOWN = 20 };

static void put_verification(JsonWriter *json, const Verification *verification) {
    json_open_object(json, "checked");
    json_put_int(json, "captures", (int64_t)verification->captures);
    json_put_int(json, "observations", (int64_t)verification->observations);
    json_put_int(json, "observationsWithCapture", (int64_t)verification->matched);
    json_put_int(json, "actionSteps", (int64_t)verification->actions);
    json_put_int(json, "amendments", (int64_t)verification->amendments);
    json_put_int(json, "evidenceFiles", (int64_t)verification->hashed);
    json_close_object(json);
    json_open_list(json, "unchecked");
    FOR_EACH (item, verification->unchecked) {
        json_open_object(json, NULL);
        json_put_text(json, "ref", item->ref);
        json_put_text(json, "reason", item->reason);
        json_put_text(json, "file", item->file);
        json_put_count(json, "line", (int64_t)item->line);
        json_close_object(json);
    }
    json_close_list(json);
}

static void say_unchecked(const Call *call, const Verification *verification) {
    size_t imported =
        problems_errors(call->problems) ? 0 : verification->observations - verification->matched;
    size_t count = verification->unchecked.count;
    if (count || imported)
        say(call, "\nCannot be checked:\n");
    if (imported)
        say(call, "  %s: imported, with no capture to compare\n", COUNTED(imported, "observation"));
    for (size_t i = 0; i < MIN(count, UNCHECKED_SHOWN); i++) {
        const Unchecked *item = &verification->unchecked.items[i];
        say(call, "  %s: %s%s\n", QUOTE(item->ref), item->reason,
            item->file ? arena_printf(call->arena, " (%s:%zu)", item->file, item->line) : "");
    }
    if (count > UNCHECKED_SHOWN)
        say(call, "  and %s more, which --json lists\n", NUMBER(count - UNCHECKED_SHOWN));
}

static void tell_verification(Call *call, const Verification *verification) {
    if (!verification->opened)
        return;
    put_verification(&call->result, verification);
    if (!call->panel)
        json_put_bool(&call->result, "sample", verification->sample);
    say(call, "Checked the panel, %s, %s, %s, %s and %s.\n",
        COUNTED(verification->captures, "capture"),
        COUNTED(verification->observations, "observation"),
        COUNTED(verification->amendments, "amendment"),
        COUNTED(verification->actions, "action step"),
        COUNTED(verification->hashed, "evidence file"));
    if (verification->sample)
        say(call, "Sample data: this run is marked as invented, and is not a measurement.\n");
    say_unchecked(call, verification);
}

static void put_digests(Call *call, const Verification *verification) {
    json_put_int(&call->result, "files", (int64_t)verification->files);
    json_put_text(&call->result, "digest",
                  *verification->digest.hex ? verification->digest.hex : NULL);
    json_put_text(&call->result, "zipSha256",
                  *verification->file_digest.hex ? verification->file_digest.hex : NULL);
}

static void verify_bundle(Call *call, const char *path) {
    const char *typed = args_text(call, "digest");
    Digest expected;
    if (typed && (!digest_parse(typed, &expected) || typed[DIGEST_LENGTH])) {
        args_refuse(call, "--digest is %s.\nGive the 64 digits and letters that `bundle` printed. ",
                    QUOTE(typed));
        return;
    }
    Verification verification = {call->arena};
    bool sound = bundle_verify(path, typed ? &expected : NULL, &verification, &call->job);
    tell_verification(call, &verification);
    put_digests(call, &verification);
    json_put_bool(&call->result, "recomputed", verification.recomputed);
    if (sound)
        say(call,
            "\nVerified %s: its %s are as listed, and its journals give the report's figures.\n"
            "Digest: %s\n%s\n",
            path, COUNTED(verification.files, "file"), verification.digest.hex,
            typed ? "That fits the digest you gave, so nothing has changed since it was made."
                  : "Only if the sender gave you this same digest is the bundle unchanged.");
}

static void verify_folder(Call *call, const char *named) {
    g_autofree char *dir = named ? g_strdup(named) : run_locate(".");
    Verification verification = {call->arena};
    if (args_has(call, "digest"))
        args_refuse(call, "Only a bundle has a digest.\nName the ZIP, or its unpacked folder. ");
    else if (!dir)
        args_refuse(call, "This folder is not in a run.\nName a bundle, or a run with --dir RUN. ");
    else
        verify_run(dir, &verification, &call->job);
    tell_verification(call, &verification);
    if (!problems_errors(call->problems))
        say(call, "\nVerified %s: no rule is broken, and nothing is missing or changed.\n", dir);
}

static void verify(Call *call) {
    const char *operand = call->operands.count ? call->operands.items[0] : NULL;
    const char *named = operand ? operand : args_text(call, "dir");
    const char *path = named ? named : ".";
    if (operand && args_has(call, "dir"))
        args_refuse(call, "A bundle and --dir are both given.\nVerify one at a time. ");
    else if (operand && (fs_is_stdin(operand) ||
                         (g_file_test(operand, G_FILE_TEST_EXISTS) && !fs_is_folder(operand) &&
                          !g_file_test(operand, G_FILE_TEST_IS_REGULAR))))
        args_refuse(call, "A bundle cannot be read from a pipe.\nSave it, and name the file. ");
    else if (bundle_is_unpacked_at(path) || (operand && !run_is_at(path)))
        verify_bundle(call, path);
    else
        verify_folder(call, named);
}

static void bundle(Call *call) {
    if (!args_check_file(call, "out") || !context_open_run(call))
        return;
    const char *out = context_output(call, "bundles", ".zip");

    Verification verification = {call->arena};
    bool made = bundle_make(call->run, out, &verification, &call->job);
    tell_verification(call, &verification);
    if (!made)
        return;
    json_put_text(&call->result, "out", out);
    put_digests(call, &verification);
    say(call,
        "\nWrote %s: %s.\nDigest: %s\n(SHA-256 of the ZIP itself: %s)\n\n"
        "Keep the digest, and give it to the client apart from the file. They check both with:\n"
        "  geoloop verify %s --digest %s\n",
        out, COUNTED(verification.files, "file"), verification.digest.hex,
        verification.file_digest.hex,
        shell_word(call, arena_take(call->arena, g_path_get_basename(out))),
        verification.digest.hex);
}

const Command COMMAND_VERIFY = {
    "verify",
    "Check that nothing in a run or a bundle is missing or changed",
    "It checks the panel, every rule, each evidence file's hash, each observation against its "
    "capture, and the amendments. For a bundle, zipped or unpacked, it also checks the manifest "
    "and recomputes the report. It needs no network, and changes nothing.",
    "verify --dir runs/2026-09",
    .operands = "[BUNDLE]",
    .operands_most = 1,
    .options = OPTIONS(DIR_OPTION, {"digest", "DIGEST", "the digest that the bundle must have"}),
    .run = verify,
    .refusal = "Not verified.",
};

const Command COMMAND_BUNDLE = {
    "bundle",
    "Pack a run and its report into one ZIP that a client can check",
    "It verifies the run, writes its panel, subjects, journals, evidence and report in the BagIt "
    "layout, and prints the digest. No engine, key, index, memo or ledger goes in.",
    "bundle --dir runs/2026-09 --out acme-september.zip",
    .options =
        OPTIONS(DIR_OPTION,
                {"out", "FILE", "the ZIP to make (default: in the run's bundles/)", OPTION_PATH}),
    .run = bundle,
};
