/* Files: the workbench's own styles and scripts, and a run's evidence. */
#include "base/embedded.h"
#include "base/text.h"
#include "base/workbench_language.h"
#include "render/page/page.h"
#include "web/http/request.h"
#include "workflow/claims/checks.h"

enum { EVIDENCE_BYTES_MAX = 64 * 1024 * 1024 };

static const char *find_asset(const char *name, Arena *arena) {
    if (text_equal(name, "page.css"))
        return arena_take(arena, page_style_sheet());
    if (!text_equal(name, "translations.js"))
        return embedded_web_text(name);
    g_autoptr(json_t) texts = language_script_texts();
    return arena_printf(arena, "export default %s;\n", arena_take(arena, json_dumps(texts, 0)));
}

static void get_asset(WebRequest *request) {
    static const char *const TYPES[][2] = {{".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const char *name = request->rest;
    const char *text = find_asset(name, request->arena);
    for (size_t i = 0; text && i < G_N_ELEMENTS(TYPES); i++)
        if (g_str_has_suffix(name, TYPES[i][0]))
            request_send(request, 200, TYPES[i][1], text, strlen(text));
}

/* Only a picture is shown as what it is. All else, saved pages above all, is shown as its source.
 */
static const char *type_of(const GString *bytes, Arena *arena) {
    const char *ending = evidence_picture_ending(bytes->str, bytes->len);
    if (!ending)
        return "text/plain; charset=utf-8";
    if (text_equal(ending, "pdf"))
        return "application/octet-stream";
    return arena_printf(arena, "image/%s", text_equal(ending, "jpg") ? "jpeg" : ending);
}

/* The run's, or that of the checked claim that the request names. NULL when there is none. */
static char *evidence_holder(WebRequest *request) {
    const char *id = request_text(request, "check");
    if (!id)
        return g_strdup(request->handle->dir);
    g_autoptr(History) history = history_of_run(request->open_run->run, request->job);
    ClaimChecks checks = {0};
    claim_checks_read(history, roster_client_id(request->open_run->roster), &checks, request->arena,
                      request->job);
    FOR_EACH (check, checks)
        if (text_equal(check->fact->id, id))
            return fs_real_path(check->dir);
    return NULL;
}

static void get_evidence(WebRequest *request) {
    g_autofree char *holder = evidence_holder(request);
    if (!holder)
        return;
    g_autofree char *folder = g_build_filename(holder, RUN_EVIDENCE, "/", NULL);
    g_autofree char *named = g_build_filename(folder, request->rest, NULL);
    g_autofree char *path = fs_real_path(named);
    if (!g_str_has_prefix(path, folder) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    g_autoptr(GString) bytes = fs_read_file(path, EVIDENCE_BYTES_MAX, request->problems);
    if (!bytes)
        return;
    request->is_foreign = true;
    request_send(request, 200, type_of(bytes, request->arena), bytes->str, bytes->len);
}

const Route ROUTE_ASSETS = {"assets", .is_public = true, .takes_rest = true, .is_instant = true,
                            .get = get_asset};
/* Not for viewers: a saved page or a screenshot can show the chats of other clients. */
const Route ROUTE_EVIDENCE = {RUN_EVIDENCE, .role = ROLE_REVIEWER, .takes_rest = true,
                              .get = get_evidence};
