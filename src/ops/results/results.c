#include "ops/results/results.h"

#include "base/encoding.h"
#include "base/text.h"
#include "store/agency.h"

enum { NOTES_BYTES_MAX = 20 * 1000 };

static const Member SAVED[] = {
    MEMBER(SavedResults, out, "out", &TEXT_SHAPE, "the folder that was made", .label = "Folder"),
    MEMBER(SavedResults, files, "files", &TEXTS_SHAPE, "the files in it"),
};
const Shape SAVED_RESULTS_SHAPE = {OBJECT_OF(SavedResults, SAVED)};

ResultsOptions results_options_of(const ResultsInput *input) {
    return (ResultsOptions){input->basis, input->subject, input->pairs_unchanged,
                            .leaves_out_late = input->leaves_out_late};
}

void results_only_view(OpCall *call) {
    Operation *viewing = ARENA_NEW(call->arena, Operation, 1);
    *viewing = *call->operation;
    viewing->role = ROLE_VIEWER;
    viewing->writes = false;
    call->operation = viewing;
    ((ResultsInput *)call->input)->only_views = true;
}

static const char *read_notes(OpCall *call, const InputFile *given) {
    const InputFile *file = given->bytes ? given : op_read_file(call, given, NOTES_BYTES_MAX);
    g_autoptr(GString) text =
        file && file->length <= NOTES_BYTES_MAX && !g_str_has_prefix(file->bytes, "{\\rtf")
            ? encoding_decode_text(file->bytes, file->length)
            : NULL;
    if (file && !text)
        problems_add(call->problems, RULE_ENCODING, AT_FIELD("notes"),
                     "The notes %s are not plain text of at most 20 KB.\nSave them as a text or "
                     "Markdown file.",
                     QUOTE(file->name ? file->name : file->bytes));
    return text && !text_is_blank(text->str) ? arena_strdup(call->arena, text->str) : NULL;
}

bool results_read_presentation(OpCall *call, const ResultsInput *input,
                               Presentation *presentation) {
    *presentation = (Presentation){input->language, input->title, .is_public = input->is_public,
                                   .is_brief = input->is_brief};
    if (input_file_is_given(input->logo))
        presentation->logo = op_read_logo(call, &input->logo);
    if (input_file_is_given(input->notes))
        presentation->notes = read_notes(call, &input->notes);
    return !problems_errors(call->problems);
}

TextList results_run_dirs(OpCall *call, const ResultsInput *input) {
    TextList dirs = {0};
    FOR_EACH (dir, input->runs)
        *LIST_ADD(call->arena, dirs) = *dir;
    if (dirs.count && !call->dir)
        return dirs;
    if (!op_open_run(call))
        return (TextList){0};
    *LIST_ADD(call->arena, dirs) = call->run->dir;
    return dirs;
}

const Periods *results_load_runs(OpCall *call, const ResultsInput *input) {
    TextList dirs = results_run_dirs(call, input);
    Periods *runs = OP_OWN(call, periods_new(BASIS_REVIEWED, false, call->job), periods_free);
    return dirs.count && periods_load_runs(runs, dirs) &&
                   op_open_run_at(call, periods_back(runs, 0)->run->dir)
               ? runs
               : NULL;
}

const char *results_choose_folder(OpCall *call, const char *out, const char *parent) {
    const char *dir = op_output_path(call, out, parent, "");
    return dir && new_folder_check(dir, call->problems) ? dir : NULL;
}

static bool save(OpCall *call, ResultFormat wanted, SavedResults *saved) {
    const Results *results = &saved->owner->results;
    for (int format = FORMAT_HTML; format >= FORMAT_JSON; format--) {
        if (wanted != FORMAT_ALL && (int)wanted != format)
            continue;
        g_autofree char *name =
            g_strjoin(".", results_stem(results), RESULT_FORMAT_NAMES[format], NULL);
        *LIST_ADD(call->arena, saved->files) =
            arena_take(call->arena, g_build_filename(saved->out, name, NULL));
    }
    return results_save(results, saved->presentation, saved->out, wanted, call->problems);
}

bool results_add_agency(OpCall *call, Presentation *presentation) {
    const Agency *agency =
        call->run ? agency_read_for_run(call->run->dir, call->arena, call->problems) : NULL;
    if (agency)
        presentation_add_agency(presentation, agency);
    return agency || !call->run;
}

bool results_build_and_save(OpCall *call, const ResultsInput *input, ResultsBuild build,
                            const char *parent, SavedResults *saved) {
    bool knows_folder = input->out || !input->runs.count;
    if (!input->only_views && knows_folder && !results_choose_folder(call, input->out, parent))
        return false;
    if (!results_read_presentation(call, input, &saved->presentation))
        return false;
    ResultFormat format = op_given(call, "format") ? (ResultFormat)input->format : FORMAT_ALL;
    ResultsOptions options = results_options_of(input);
    options.rates_only = format == FORMAT_JSON && !input->only_views;
    saved->owner = OP_OWN(call, build(call, input, options), results_owner_free);
    if (!saved->owner || input->only_views)
        return saved->owner != NULL;
    saved->out = results_choose_folder(call, input->out, parent);
    return saved->out &&
           (format == FORMAT_JSON || results_add_agency(call, &saved->presentation)) &&
           job_may_go_on(call->job) && save(call, format, saved);
}
