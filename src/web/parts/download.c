#include "web/parts/download.h"

#include "base/os/scratch.h"
#include "base/text.h"
#include "base/zip/writer.h"
#include "ops/input.h"
#include "workflow/client/history.h"

/* Two such parts and the rest stay under the 255 bytes that a file's name may have. */
enum { PART_BYTES_MAX = 80 };

/* Letters and digits of any script, and one hyphen for each run of anything else. */
static void append_part(GString *name, const char *text) {
    size_t start = name->len;
    bool is_apart = true;
    while (text && *text && name->len - start < PART_BYTES_MAX) {
        gunichar character = text_next(&text);
        bool is_kept = g_unichar_isalnum(character) || (!is_apart && g_unichar_ismark(character));
        if (is_kept && is_apart && name->len)
            g_string_append_c(name, '-');
        if (is_kept)
            g_string_append_unichar(name, character);
        is_apart = !is_kept;
    }
}

static void append_client_and_cycle(GString *name, const WebRequest *request) {
    const OpenRun *open_run = request->open_run;
    g_autoptr(Problems) ignored = problems_new();
    Job job = job_with_problems(request->job, ignored);
    g_autoptr(History) history = history_of_run(open_run->run, &job);
    const Tracked *brand = roster_client(open_run->roster);
    append_part(name, history->client ? history->client->name : brand ? brand->subject.name : NULL);
    append_part(name, history->cycles.items[history->position].name);
}

/* RFC 6266: the name in UTF-8, after a plain one for programs that do not read that. */
void download_name(WebRequest *request, const char *what, const char *ending) {
    g_autoptr(GString) name = g_string_new("");
    append_client_and_cycle(name, request);
    append_part(name, what);
    append_part(name, request->open_run->panel->sample ? "sample data" : NULL);
    g_autofree char *plain = g_str_to_ascii(name->str, "C");
    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
    request_add_header(request, "Content-Disposition",
                       arena_printf(request->arena,
                                    "attachment; filename=\"%s%s\"; filename*=UTF-8''%s%s", plain,
                                    ending, request_escape(request, name->str), ending));
    request->is_foreign = true;
    request->is_download = true;
}

static bool zip_files(WebRequest *request, const char *folder, TextList names) {
    request->file = fs_open_scratch(request->problems);
    if (request->file < 0)
        return false;
    g_autoptr(ZipWriter) writer = zip_writer_new(request->file, request->job->now);
    bool written = writer != NULL;
    FOR_EACH (name, names) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autofree char *file = g_path_get_basename(*name);
        g_autoptr(Spool) bytes = written ? spool_open(path, request->problems) : NULL;
        written = bytes && zip_writer_add(writer, file, bytes, &(Digest){0});
    }
    return (written && zip_writer_finish(writer)) || fs_fail(request->problems, "write", "the ZIP");
}

/* An open file outlasts its folder. */
static bool open_file(WebRequest *request, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    request->file = fs_open_input(path, request->problems);
    return request->file >= 0;
}

bool download_output(WebRequest *request, OpCall *call, const char *what) {
    g_autoptr(Scratch) scratch = scratch_new(request->problems);
    if (!scratch)
        return false;
    call->out_folder = arena_strdup(call->arena, scratch->path);
    TextList names = {0};
    if (!op_run(call) || !fs_list_tree(scratch->path, &names, request->arena, request->problems) ||
        !names.count)
        return false;
    bool is_one = names.count == 1;
    if (is_one ? !open_file(request, scratch->path, names.items[0])
               : !zip_files(request, scratch->path, names))
        return false;
    request_send(request, 200, "application/octet-stream", "", 0);
    const char *ending = is_one ? strrchr(names.items[0], '.') : ".zip";
    download_name(request, what, ending ? ending : "");
    return true;
}

bool download_suits(const Operation *operation) {
    return operation->writes && op_field(operation, "out");
}
