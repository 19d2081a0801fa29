#include "web/api/reply.h"

#include "base/language.h"
#include "ops/json_input.h"
#include "ops/outcome.h"
#include "store/people.h"
#include "web/http/page_words.h"
#include "web/http/refusal.h"
#include "workflow/team/tokens.h"

bool reply_identify(WebRequest *request, const char *token) {
    /* The reader's problems quote the file, and this caller could be anyone. */
    g_autoptr(Problems) hidden = problems_new();
    const char *folder = token ? workspace_folder(request->workspace) : NULL;
    const People *people = folder ? people_read(folder, request->arena, hidden) : NULL;
    request->caller =
        people ? tokens_find_caller(people, token, request->team != NULL, request->arena) : NULL;
    request->role = request->caller ? request->caller->role : ROLE_NONE;
    if (folder && !people)
        problems_add(request->problems, RULE_IO, NOWHERE,
                     TR("The list of people cannot be read, so nobody can be let in.\n"
                        "Tell whoever runs this server."));
    return request->caller != NULL;
}

static unsigned status_of(const Problems *problems) {
    static const struct {
        Rule rule;
        unsigned status;
    } STATUSES[] = {{RULE_NOT_ALLOWED, 403}, {RULE_USAGE, 400}, {RULE_RECORD_UNKNOWN, 404}};
    for (size_t i = 0; i < G_N_ELEMENTS(STATUSES); i++)
        if (problems_has_rule(problems, STATUSES[i].rule))
            return STATUSES[i].status;
    return refusal_status(problems);
}

/* A remedy never offers a field that is closed to a token, but a refusal has to name it. */
static const char *quote_name(MessageName name, const void *offered, Arena *arena) {
    const Wording *wording = offered;
    const char *word = wording->word(name, wording->context, arena);
    return word ? word : arena_printf(arena, "\"%s\"", name.name);
}

static Problem word_problem(const void *context, Problem problem) {
    const WebRequest *request = context;
    Arena *arena = request->arena;
    Wording wording = op_json_wording(request->operation);
    problem.what = page_without_folder(
        message_word(problem.what, &(Wording){quote_name, &wording}, arena), arena);
    problem.remedy =
        page_without_folder(message_word_remedy(problem.remedy, &wording, arena), arena);
    problem.place.file = page_file_name(problem.place.file, arena);
    return problem;
}

/* A text that is a path in the served folder becomes the way to it from there. */
static void hide_folder(WebRequest *request) {
    const char *folder = workspace_folder(request->workspace);
    g_autoptr(GString) quoted = g_string_new("");
    JsonWriter json = json_writer(quoted, JSON_ONE_LINE);
    json_put_text(&json, NULL, folder ? folder : "/");
    g_strchomp(quoted->str);
    size_t length = strlen(quoted->str);
    if (length <= strlen("\"/\""))
        return;
    g_string_replace(request->body, quoted->str, "\".\"", 0);
    quoted->str[length - 1] = '/';
    g_string_replace(request->body, quoted->str, "\"", 0);
}

JsonWriter reply_open(WebRequest *request) {
    JsonWriter json = json_writer(g_string_truncate(request->body, 0), JSON_ONE_LINE);
    json_open_object(&json, NULL);
    return json;
}

void reply_close(WebRequest *request, JsonWriter *json, const OpCall *call, unsigned status) {
    g_autoptr(Problems) shown =
        request->role == ROLE_VIEWER ? refusal_for_viewer(request->problems) : NULL;
    op_put_outcome(json, call, shown ? shown : request->problems, word_problem, request);
    json_close_object(json);
    hide_folder(request);
    request->type = "application/json";
    request->status = status ? status : status_of(request->problems);
}

void reply_refuse(WebRequest *request, unsigned status) {
    JsonWriter json = reply_open(request);
    reply_close(request, &json, NULL, status);
}

void reply_refuse_token(WebRequest *request) {
    if (problems_errors(request->problems)) {
        reply_refuse(request, 0);
        return;
    }
    problems_add(request->problems, RULE_NOT_ALLOWED, NOWHERE,
                 "The token is missing, wrong or revoked.\nMake one in Settings, and send it in "
                 "the header Authorization, after the word Bearer.");
    request_add_header(request, "WWW-Authenticate", "Bearer");
    reply_refuse(request, 401);
}
