#include "ops/verify/verify.h"

#include "base/text.h"
#include "ops/context.h"
#include "ops/input.h"
#include "workflow/verify/bundle.h"
#include "workflow/verify/verify.h"

typedef struct {
    const char *bundle;
    const char *digest;
} Input;

static const Member FIELDS[] = {
    MEMBER(Input, bundle, "bundle", &PATH_SHAPE, "a bundle, zipped or unpacked (default: the run)",
           .optional = true),
    MEMBER(Input, digest, "digest", &TEXT_SHAPE, "the digest that the bundle must have",
           .optional = true, .is_local = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

#define COUNT(field, name, help) MEMBER(VerifiedCounts, field, name, &TALLY_SHAPE, help)
static const Member COUNT_MEMBERS[] = {
    COUNT(captures, "captures", "the captures"),
    COUNT(observations, "observations", "the observations"),
    COUNT(matched, "observationsWithCapture", "those that were held against a capture"),
    COUNT(actions, "actionSteps", "the lines of the actions' journal"),
    COUNT(amendments, "amendments", "the amendments"),
    COUNT(hashed, "evidenceFiles", "the evidence files that were held against their names"),
    COUNT(client_records, "clientRecords", "the lines of the client's own journals"),
    COUNT(client_hashed, "clientEvidenceFiles", "the evidence files beside those journals"),
};
static const Shape COUNTS = {OBJECT_OF(VerifiedCounts, COUNT_MEMBERS), .nullable = true};

static const Member UNCHECKED_MEMBERS[] = {
    MEMBER(Unchecked, ref, "ref", &TEXT_SHAPE, "what could not be checked"),
    MEMBER(Unchecked, reason, "reason", &TEXT_SHAPE, "why"),
    MEMBER(Unchecked, file, "file", &TEXT_OR_NULL_SHAPE, "the file that first names it"),
    MEMBER(Unchecked, line, "line", &COUNT_OR_NULL_SHAPE, "the line there"),
};
static const Shape UNCHECKED = {OBJECT_OF(Unchecked, UNCHECKED_MEMBERS)};

#define RESULT(...) MEMBER(VerifyResult, __VA_ARGS__)
static const Member MEMBERS[] = {
    RESULT(checked, "checked", &COUNTS, "how much was checked", .optional = true),
    RESULT(verification.unchecked, "unchecked", LIST_SHAPE_OF(&UNCHECKED), "what cannot be checked",
           .optional = true),
    RESULT(sample, "sample", &MAYBE_SHAPE, "whether the run is sample data", .optional = true),
    RESULT(out, "out", &TEXT_SHAPE, "the bundle that was made", .optional = true),
    RESULT(verification.files, "files", &TALLY_SHAPE, "the files of the bundle; 0 with no bundle"),
    RESULT(digest, "digest", &TEXT_OR_NULL_SHAPE, "the bundle's digest"),
    RESULT(zip_digest, "zipSha256", &TEXT_OR_NULL_SHAPE, "the SHA-256 of the ZIP itself"),
    RESULT(verification.recomputed, "recomputed", &BOOL_SHAPE,
           "whether a bundle's report was computed again, and gave the same figures"),
};
const Shape VERIFY_RESULT_SHAPE = {OBJECT_OF(VerifyResult, MEMBERS)};

void verify_result_complete(const OpCall *call, VerifyResult *result) {
    Verification *verification = &result->verification;
    result->digest = *verification->digest.hex ? verification->digest.hex : NULL;
    result->zip_digest = *verification->file_digest.hex ? verification->file_digest.hex : NULL;
    if (!verification->opened)
        return;
    result->checked = &verification->counts;
    if (!verification->unchecked.items)
        LIST_SET_EMPTY(call->arena, verification->unchecked);
    if (!call->panel)
        result->sample = MAYBE_FROM(verification->sample);
}

static bool verify_bundle(OpCall *call, const char *typed, VerifyResult *result) {
    Digest expected;
    if (typed && (!digest_parse(typed, &expected) || typed[DIGEST_LENGTH]))
        return op_refuse(
            call, "digest",
            NAME_FIELD(
                "digest") " is %s.\nGive the 64 digits and letters that came with the bundle.",
            QUOTE(typed));
    bundle_verify(result->path, typed ? &expected : NULL, &result->verification, call->job);
    return true;
}

static bool verify_folder(OpCall *call, const char *digest, VerifyResult *result) {
    if (digest)
        return op_refuse(call, "digest",
                         "Only a bundle has a digest.\nName the ZIP, or its unpacked folder.");
    if (!result->path)
        return op_refuse(
            call, NULL,
            "This folder is not in a run.\nName a bundle, or a run with " NAME_FIELD_AS("dir",
                                                                                        "RUN") ".");
    verify_run(result->path, &result->verification, call->job);
    return result->verification.opened;
}

static bool is_pipe(const char *path) {
    return fs_is_stdin(path) || (g_file_test(path, G_FILE_TEST_EXISTS) && !fs_is_folder(path) &&
                                 !g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

static bool run(OpCall *call, const void *given, void *value) {
    const Input *input = given;
    VerifyResult *result = value;
    if (input->bundle && call->dir)
        return op_refuse(
            call, "bundle",
            "A bundle and " NAME_FIELD("dir") " are both given.\nVerify one at a time.");
    if (input->bundle && is_pipe(input->bundle))
        return op_refuse(call, "bundle",
                         "A bundle cannot be read from a pipe.\nSave it, and name the file.");
    const char *path = input->bundle ? input->bundle : call->dir;
    if (!path && call->is_remote)
        return op_open_run(call);
    if (!path)
        path = bundle_is_unpacked_at(".") ? "." : OP_OWN(call, run_locate("."), g_free);
    *result = (VerifyResult){{call->arena}, .path = path};
    result->is_bundle =
        path && (bundle_is_unpacked_at(path) || (input->bundle && !run_is_named_by(path)));
    if (!(result->is_bundle ? verify_bundle : verify_folder)(call, input->digest, result))
        return false;
    verify_result_complete(call, result);
    return true;
}

const Operation OPERATION_VERIFY = {
    "verify",
    "Check that nothing in a run or a bundle is missing or changed",
    "It checks the panel, every rule, each evidence file's hash, each observation against its "
    "capture, the amendments and the client's own journals. For a bundle, zipped or unpacked, it "
    "also checks the manifest "
    "and recomputes the report. It needs no network, and changes nothing.",
    .input = &INPUT,
    .result = &VERIFY_RESULT_SHAPE,
    .role = ROLE_REVIEWER,
    .is_long = true,
    .run = run,
};
