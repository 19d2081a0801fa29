/* Engines: how each is collected, by hand or through a service; their keys; and collecting. */
#include "base/text.h"
#include "ops/collect/results.h"
#include "ops/input.h"
#include "web/http/buttons.h"
#include "web/http/call.h"
#include "web/pages/collecting.h"
#include "web/parts/collection_offer.h"
#include "web/parts/engine_card.h"
#include "web/parts/engine_form.h"
#include "workflow/setup/next_step.h"
#include "workflow/track/autotrack.h"

enum { TRIAL_CHARACTERS_SHOWN = 140 };

static TextList planned_surfaces(const WebRequest *request) {
    const Plan *plan = request->open_run->settings->plan;
    return plan ? plan->surfaces : (TextList){0};
}

static json_t *describe_unplanned(const WebRequest *request) {
    json_t *surfaces = json_array();
    for (const char *const *surface = PUBLIC_SURFACES; *surface; surface++)
        if (!text_list_has(planned_surfaces(request), *surface))
            json_array_append_new(surfaces, json_pack("{s:s, s:s}", "surface", *surface, "label",
                                                      surface_label(*surface)));
    return surfaces;
}

static json_t *describe_stored_keys(const WebRequest *request, const Keys *keys) {
    json_t *list = json_array();
    StoredKeys stored = request->owns_server ? keys_stored(keys) : (StoredKeys){0};
    FOR_EACH (key, stored)
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:o}", "service", key->adapter->name, "title",
                                        engine_form_service_title(key->adapter->name), "address",
                                        template_text(key->address)));
    return list;
}

/* Whether tracking collects for the client, and where its latest cycle is if this is not it. */
static json_t *describe_client(const WebRequest *request) {
    g_autoptr(Problems) ignored = problems_new(); /* the home page says what is wrong */
    Job quiet = job_with_problems(request->job, ignored);
    g_autoptr(History) history = history_of_run_whole(request->open_run->run, &quiet);
    const char *folder = workspace_folder(request->workspace);
    if (!history || !history->client || !history->cycles.count || !folder)
        return json_null();
    const Cycle *last = &history->cycles.items[history->cycles.count - 1];
    const RunHandle *latest = last->missing ? NULL : workspace_add(request->workspace, last->dir);
    bool is_past = latest && !text_equal(latest->base, request->handle->base);
    return json_pack("{s:s?, s:b, s:b}", "latest", is_past ? latest->base : NULL, "hasCadence",
                     !is_past && client_cadence(history->client) != CADENCE_NONE, "isTracking",
                     autotrack_is_on(folder, ignored));
}

static void show_list(WebRequest *request, Keys *keys) {
    /* First, so that a collection is never said to have ended beside figures from before its end.
     */
    g_autoptr(json_t) collection = collecting_describe(request);
    if (!open_run_refresh(request->open_run))
        return;
    Progress progress = next_step_progress(request->open_run, request->arena);
    json_t *unplanned = describe_unplanned(request);
    json_t *stored = describe_stored_keys(request, keys);
    const Engine *judge = request->open_run->settings->judge;
    bool has_unplanned = json_array_size(unplanned), has_stored = json_array_size(stored);
    request_show(
        request, "engines", TR("Engines"),
        json_pack("{s:O, s:o, s:o, s:o, s:b, s:o, s:o, s:b, s:o, s:b, s:b, s:{s:b}, s:o}",
                  "collection", collection, "offer", collection_offer_describe(request, &progress),
                  "cards", engine_cards_describe(request, &progress, keys), "unplanned", unplanned,
                  "hasUnplanned", has_unplanned, "services", engine_form_describe_services(),
                  "storedKeys", stored, "hasStoredKeys", has_stored, "client",
                  describe_client(request), "hasSeveral",
                  request->open_run->settings->engines.count > 1, "isEnginesPage", true, "next",
                  "collect", true, "judge", template_text(judge ? judge->model : NULL)));
}

static void get(WebRequest *request) {
    g_autoptr(Keys) keys = keys_load_private(request->keys_file, request->problems);
    if (!keys)
        return;
    bool is_for_form = !request->is_post || text_equal(request_text(request, "do"), "save");
    json_t *form = is_for_form ? engine_form_describe(request, keys) : NULL;
    if (form)
        request_show(request, "engine_form", TR("Engines"), form);
    else
        show_list(request, keys);
}

static void go_to_list(WebRequest *request, const char *notice) {
    request_redirect(request, request_address(request, "engines"), notice);
}

static void save(WebRequest *request) {
    OpCall *call = engine_form_prepare(request);
    if (op_run(call))
        go_to_list(request, TR("The engine is saved."));
}

static void store_key(WebRequest *request) {
    if (request_call(request, &OPERATION_ENGINE_KEY, NULL))
        go_to_list(request, TR("The key is stored. Test it, to see that the service takes it."));
}

static void forget_key(WebRequest *request) {
    if (request_call(request, &OPERATION_ENGINE_FORGET, NULL))
        go_to_list(request, TR("The key is erased."));
}

static void remove_engine(WebRequest *request) {
    if (request_call(request, &OPERATION_ENGINE_REMOVE, NULL))
        go_to_list(request, TR("The service no longer collects it. Its answers are kept."));
}

/* It always redirects, since loading its result again would be billed again. */
static void test(WebRequest *request) {
    const TrialResult *trial = request_call(request, &OPERATION_ENGINE_TEST, NULL);
    const char *notice = NULL;
    if (trial && trial->text)
        notice = arena_printf(request->arena,
                              TR("The engine works. Its answer, which was not filed, began: “%s”"),
                              text_shorten(trial->text, TRIAL_CHARACTERS_SHOWN, request->arena));
    else if (trial)
        notice = TR("The engine works. Google showed no Overview for this question.");
    go_to_list(request, notice);
}

static void save_surfaces(WebRequest *request, TextList surfaces, const char *notice) {
    OpCall *call = request_prepare(request, &OPERATION_PLAN, FORM_NAMES("surfaces", NULL));
    FOR_EACH (surface, surfaces)
        op_set_text(call, "surfaces", *surface);
    if (!surfaces.count)
        op_refuse(call, NULL, "The plan would have nowhere to ask.\nAdd another engine first.");
    if (op_run(call))
        go_to_list(request, notice);
}

static void ask_by_hand(WebRequest *request) {
    save_surfaces(request,
                  text_list_union(planned_surfaces(request), request_texts(request, "surface"),
                                  request->arena),
                  TR("The engine is added, to be captured by hand."));
}

static void stop_asking(WebRequest *request) {
    save_surfaces(
        request,
        text_list_without(planned_surfaces(request), request_texts(request, "surface"),
                          request->arena),
        TR("The engine is no longer asked. Its answers are kept, and you can add it again below."));
}

static void post(WebRequest *request) {
    static const Button BUTTONS[] = {{"save", save},
                                     {"key", store_key},
                                     {"forget", forget_key},
                                     {"remove", remove_engine},
                                     {"test", test},
                                     {"hand", ask_by_hand},
                                     {"drop", stop_asking},
                                     {"collect", collecting_start},
                                     {"stop", collecting_stop},
                                     {NULL}};
    buttons_press(request, BUTTONS);
}

static bool is_long(const WebRequest *request) {
    return request->is_post && text_equal(request_text(request, "do"), "test");
}

const Route ROUTE_ENGINES = {"engines",          TR_LATER("Engines"), .role = ROLE_OWNER,
                             .is_long = is_long, .get = get,          .post = post};
