#include "web/http/request.h"

#include "base/embedded.h"
#include "base/text.h"
#include "base/typed_count.h"
#include "store/client.h"
#include "web/http/call.h"
#include "web/http/page_language.h"
#include "web/http/page_words.h"
#include "web/http/refusal.h"
#include "web/http/routes.h"

#define NOTICE_COOKIE "notice"
#define WARNING_COOKIE "warning"
/* A form's field of this name holds a password, which no page gives back. */
#define SECRET_FIELD "secret"
#define A_YEAR "31536000"

/* A cookie holds about 4 KB, and escaping can triple a text. */
enum { COOKIE_BYTES_MAX = 1200 };

bool route_always(G_GNUC_UNUSED const WebRequest *request) {
    return true;
}

WebRequest *request_new(Workspace *workspace, Jobs *jobs, const char *keys_file) {
    Arena *arena = arena_new();
    WebRequest *request = ARENA_NEW(arena, WebRequest, 1);
    *request = (WebRequest){
        workspace,      jobs,       .keys_file = keys_file,  .problems = problems_new(),
        .arena = arena, .file = -1, .body = g_string_new("")};
    request->calls = g_ptr_array_new_with_free_func((GDestroyNotify)op_call_free);
    return request;
}

void request_free(WebRequest *request) {
    g_ptr_array_unref(request->calls);
    g_string_free(request->body, TRUE);
    if (request->file >= 0)
        fs_close(request->file);
    problems_free(request->problems);
    arena_free(request->arena);
}

bool request_may_open(const WebRequest *request, const Route *route) {
    return route->is_public || (request->role >= role_required(route->role) &&
                                (request->owns_server || !route->is_for_server_owner));
}

static const Field *find_field(Fields fields, const char *name) {
    FOR_EACH (field, fields)
        if (text_equal(field->name, name))
            return field;
    return NULL;
}

const Field *request_field(const WebRequest *request, const char *name) {
    return find_field(request->fields, name);
}

const char *request_text(const WebRequest *request, const char *name) {
    const Field *field = request_field(request, name);
    return field && !field->file_name && !text_is_blank(field->value)
               ? g_strstrip(arena_strdup(request->arena, field->value))
               : NULL;
}

bool request_number(WebRequest *request, const char *name, const char *label, int64_t least,
                    int64_t most, int64_t *number) {
    const char *typed = request_text(request, name);
    if (typed && !typed_count_parse(typed, least, most, number))
        return problems_add(request->problems, RULE_USAGE, NOWHERE,
                            "%s cannot be %s.\nGive a whole number from %s to %s.", label,
                            QUOTE(typed), NUMBER((size_t)least), NUMBER((size_t)most));
    return true;
}

int request_choice(const WebRequest *request, const char *name, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (text_equal(names[i], request_text(request, name)))
            return i;
    return -1;
}

TextList request_texts(const WebRequest *request, const char *name) {
    TextList values = {0};
    FOR_EACH (field, request->fields)
        if (text_equal(field->name, name) && !field->file_name)
            *LIST_ADD(request->arena, values) = field->value;
    return values;
}

AnswerSearch *request_answer_search(WebRequest *request) {
    AnswerSearch *answer_search = g_datalist_get_data(&request->handle->kept, KEPT_ANSWER_SEARCH);
    if (!answer_search) {
        answer_search = answer_search_new(request->open_run);
        g_datalist_set_data_full(&request->handle->kept, KEPT_ANSWER_SEARCH, answer_search,
                                 (GDestroyNotify)answer_search_free);
    }
    return answer_search_catch_up(answer_search) ? answer_search : NULL;
}

const char *request_recall(const WebRequest *request, const char *name) {
    const Field *cookie =
        find_field(request->cookies, arena_printf(request->arena, "geoloop-%s", name));
    const char *value =
        cookie ? arena_take(request->arena, g_uri_unescape_string(cookie->value, NULL)) : NULL;
    return text_is_blank(value) || !g_utf8_validate(value, -1, NULL) ? NULL : value;
}

void request_remember(WebRequest *request, const char *name, const char *value) {
    g_autofree char *valid = g_utf8_make_valid(value ? value : "", -1);
    if (strlen(valid) > COOKIE_BYTES_MAX)
        g_strlcpy(g_utf8_find_prev_char(valid, valid + COOKIE_BYTES_MAX - strlen("…")), "…",
                  sizeof "…");
    request_add_header(
        request, "Set-Cookie",
        arena_printf(
            request->arena, "geoloop-%s=%s; Path=/; HttpOnly; SameSite=Strict; Max-Age=%s%s", name,
            request_escape(request, valid), value ? A_YEAR : "0", request->team ? "; Secure" : ""));
}

const char *request_address(const WebRequest *request, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_printf(request->arena, "%s/%s", request->handle ? request->handle->base : "",
                        rest);
}

const char *request_own_address(const WebRequest *request, Fields query) {
    g_autofree char *rest = g_uri_escape_string(request->rest, "/", FALSE);
    GString *address = g_string_new(
        request_address(request, "%s%s%s", request->route->path, *rest ? "/" : "", rest));
    FOR_EACH (field, query)
        g_string_append_printf(address, "%c%s=%s", field == query.items ? '?' : '&',
                               request_escape(request, field->name),
                               request_escape(request, field->value));
    return arena_take(request->arena, g_string_free(address, FALSE));
}

const char *request_basis_query(const WebRequest *request) {
    int named = request_choice(request, "basis", BASIS_NAMES);
    return named < 0 ? "" : arena_printf(request->arena, "?basis=%s", BASIS_NAMES[named]);
}

const char *request_escape(const WebRequest *request, const char *text) {
    return arena_take(request->arena, g_uri_escape_string(text, NULL, FALSE));
}

void request_add_header(WebRequest *request, const char *name, const char *value) {
    *LIST_ADD(request->arena, request->headers) = name;
    *LIST_ADD(request->arena, request->headers) = value;
}

void request_send(WebRequest *request, unsigned status, const char *type, const char *bytes,
                  size_t length) {
    request->status = status;
    request->type = type;
    g_string_append_len(g_string_truncate(request->body, 0), bytes, (gssize)length);
}

void request_send_json(WebRequest *request, json_t *value) {
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
    request_send(request, 200, "application/json", text, strlen(text));
    json_decref(value);
}

const char *request_problems_text(const WebRequest *request) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < problems_count(request->problems); i++) {
        Problem problem =
            page_problem(*problems_get(request->problems, i), request->operation, request->arena);
        g_string_append_printf(text, "%s %s\n", problem.what, problem.remedy);
    }
    return arena_take(request->arena, g_string_free(text, FALSE));
}

void request_redirect(WebRequest *request, const char *address, const char *notice) {
    /* What a failed write left may look like success, and yet not be on the disk. */
    if (request->post_failed) {
        request_show_trouble(request);
        return;
    }
    if (notice)
        request_remember(request, NOTICE_COOKIE, notice);
    if (problems_count(request->problems))
        request_remember(request, WARNING_COOKIE, request_problems_text(request));
    request_add_header(request, "Location", address);
    request_send(request, 303, "text/plain", "", 0);
}

json_t *request_describe_problems(const Problems *problems, const Operation *operation) {
    g_autoptr(Arena) arena = arena_new();
    json_t *list = json_array();
    for (size_t i = 0; i < problems_count(problems); i++) {
        Problem problem = page_problem(*problems_get(problems, i), operation, arena);
        json_array_append_new(
            list, json_pack("{s:o, s:o, s:s, s:o, s:o}", "what", template_text(problem.what),
                            "remedy", template_text(problem.remedy), "rule", rule_id(problem.rule),
                            "file", template_text(problem.place.file), "line",
                            problem.place.line ? json_integer((json_int_t)problem.place.line)
                                               : json_null()));
    }
    return list;
}

static json_t *describe_problems_for_caller(const WebRequest *request) {
    g_autoptr(Problems) shown =
        request->role == ROLE_VIEWER ? refusal_for_viewer(request->problems) : NULL;
    return request_describe_problems(shown ? shown : request->problems, request->operation);
}

static json_t *describe_faulty_fields(const WebRequest *request) {
    json_t *faulty = json_object();
    for (size_t i = 0; i < problems_count(request->problems); i++) {
        const Problem *problem = problems_get(request->problems, i);
        const Member *field = op_faulty_field(request->operation, problem);
        if (field && rule_gravity(problem->rule) != GRAVITY_WARNING)
            json_object_set_new(faulty, field->name, json_true());
    }
    return faulty;
}

static bool may_show_again(const Field *field) {
    return !field->file_name && !text_equal(field->name, SECRET_FIELD);
}

static json_t *describe_form(const WebRequest *request) {
    json_t *form = json_object();
    FOR_EACH (field, request->fields)
        if (may_show_again(field) && !json_object_get(form, field->name))
            json_object_set_new(form, field->name, template_text(field->value));
    return form;
}

static bool is_current(const WebRequest *request, const Route *tab) {
    return tab == request->route ||
           (tab->is_client_view && request->route && request->route->is_client_view);
}

static json_t *describe_tabs(const WebRequest *request) {
    json_t *tabs = json_array();
    for (const Route *const *route = RUN_ROUTES; request->handle && *route; route++)
        if ((*route)->tab && request_may_open(request, *route))
            json_array_append_new(tabs,
                                  json_pack("{s:s, s:s, s:b}", "name", TR((*route)->tab), "address",
                                            request_address(request, "%s%s", (*route)->path,
                                                            request_basis_query(request)),
                                            "current", is_current(request, *route)));
    return tabs;
}

static bool has_asset(const char *name, const char *ending) {
    g_autofree char *file = g_strdup_printf("%s.%s", name, ending);
    return embedded_web_text(file) != NULL;
}

/* A message is shown once. */
static json_t *take_message(WebRequest *request, const char *cookie) {
    const char *message = request_recall(request, cookie);
    if (message)
        request_remember(request, cookie, NULL);
    return template_text(message);
}

static void describe_caller(const WebRequest *request, json_t *values) {
    json_object_update_new(
        values, json_pack("{s:o, s:{s:b, s:b, s:b}}", "person", template_text(request->person),
                          "may", "review", request->role >= ROLE_REVIEWER, "own",
                          request->role >= ROLE_OWNER, "ownServer", request->owns_server));
}

/* A client's name, which may be edited, and the cycle's. A run of no client goes by its folder. */
static const char *name_run(const RunHandle *handle, Arena *arena) {
    g_autoptr(Problems) ignored = problems_new();
    g_autofree char *dir = client_locate(handle->dir);
    g_autofree char *cycle = g_path_get_basename(handle->name);
    const Client *client = dir ? client_read(dir, arena, ignored) : NULL;
    return client ? arena_printf(arena, "%s · %s", client->name, cycle) : handle->name;
}

void request_show(WebRequest *request, const char *name, const char *title, json_t *values) {
    g_autoptr(json_t) page = values ? values : json_object();
    bool sample = request->open_run && request->open_run->panel->sample;
    json_object_update_new(page, json_pack("{s:s, s:b, s:o}", "base",
                                           request->handle ? request->handle->base : "", "sample",
                                           sample, "form", describe_form(request)));
    json_object_set_new(page, "faulty", describe_faulty_fields(request));
    describe_caller(request, page);
    g_autoptr(GString) content = g_string_new("");
    template_render(name, page, content);
    g_autoptr(json_t) frame = json_pack(
        "{s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:b, s:b, s:b, s:b, s:b}", "page", name, "title",
        template_text(title), "content", template_text(content->str), "run",
        template_text(request->handle ? name_run(request->handle, request->arena) : NULL), "tabs",
        describe_tabs(request), "notice", take_message(request, NOTICE_COOKIE), "problems",
        describe_problems_for_caller(request), "troubled", problems_count(request->problems) > 0,
        "refused", request->is_post && problems_errors(request->problems) > 0, "sample", sample,
        "style", has_asset(name, "css"), "script", has_asset(name, "js"));
    json_object_set_new(frame, "warning", take_message(request, WARNING_COOKIE));
    json_object_set_new(frame, "refresh", json_boolean(json_object_get(page, "refresh")));
    json_object_set(frame, "clientView", json_object_get(page, "clientView"));
    json_object_set_new(frame, "grave", json_boolean(problems_errors(request->problems)));
    describe_caller(request, frame);
    json_object_set_new(frame, "language", json_string(LANGUAGE_NAMES[language_in_use()]));
    json_object_set_new(frame, "languages", page_language_choices(request));
    template_render("layout", frame, g_string_truncate(request->body, 0));
    request->status = refusal_status(request->problems);
    request->type = "text/html; charset=utf-8";
}

void request_show_missing(WebRequest *request) {
    request_show(request, "missing", TR("Not found"), NULL);
    request->status = 404;
}

void request_show_trouble(WebRequest *request) {
    json_t *typed = json_array();
    FOR_EACH (field, request->fields)
        if (request->is_post && may_show_again(field) && !text_is_blank(field->value))
            json_array_append_new(typed, json_pack("{s:o, s:o}", "name", template_text(field->name),
                                                   "value", template_text(field->value)));
    request_show(request, "trouble", TR("Something is wrong"),
                 json_pack("{s:o, s:b}", "typed", typed, "opened", request->open_run != NULL));
}

void request_ensure_response(WebRequest *request) {
    if (!request->status && problems_errors(request->problems))
        request_show_trouble(request);
    else if (!request->status)
        request_show_missing(request);
}
