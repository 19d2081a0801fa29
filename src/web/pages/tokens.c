/* The API's tokens, for the server's owner. A new one is shown in the answer to its form, and so
 * never passes through an address or a cookie. */
#include "base/text.h"
#include "ops/person/token.h"
#include "render/report/day_words.h"
#include "web/http/call.h"
#include "web/parts/role_title.h"

static json_t *describe_token(const ApiToken *token, Arena *arena) {
    return json_pack("{s:o, s:o, s:s, s:s}", "name", template_text(token->name), "holder",
                     template_text(token->person), "role", role_title(token->role), "day",
                     day_words_with_year(token->created_at.at, arena));
}

/* `made` has just been made, or is NULL. */
static void show(WebRequest *request, const TokenResult *made) {
    const Operation *posted = request->operation;
    OpCall *call = request_prepare_apart(request, &OPERATION_TOKEN_LIST, NULL);
    request->operation = posted;
    call->dir = workspace_folder(request->workspace);
    const TokensResult *all = op_run(call) ? call->result : NULL;
    if (!problems_count(request->problems))
        problems_copy(request->problems, call->problems);
    if (!all)
        return;
    const char *chosen =
        request_text(request, "person") ? request_text(request, "person") : request->person;
    json_t *tokens = json_array(), *holders = json_array();
    FOR_EACH (each, all->tokens)
        json_array_append_new(tokens, describe_token(&each->token, request->arena));
    FOR_EACH (name, all->people)
        json_array_append_new(holders, json_pack("{s:o, s:b}", "holder", template_text(*name),
                                                 "chosen", text_equal(*name, chosen)));
    int role = made ? -1 : request_choice(request, "role", ROLE_NAMES);
    request_show(request, "tokens", TR("Tokens"),
                 json_pack("{s:o, s:o, s:b, s:o, s:o, s:{s:b}}", "tokens", tokens, "holders",
                           holders, "hasTeam", all->people.count > 0, "secret",
                           template_text(made ? made->secret : NULL), "typedName",
                           template_text(made ? NULL : request_text(request, "name")), "is",
                           ROLE_NAMES[role < 0 ? ROLE_VIEWER : role], true));
}

static void get(WebRequest *request) {
    if (workspace_folder(request->workspace))
        show(request, NULL);
}

static void post(WebRequest *request) {
    bool revokes = text_equal(request_text(request, "do"), "revoke");
    OpCall *call =
        request_prepare(request, revokes ? &OPERATION_TOKEN_REVOKE : &OPERATION_TOKEN_ADD, NULL);
    call->dir = workspace_folder(request->workspace);
    if (!op_run(call))
        return;
    if (revokes)
        request_redirect(request, "/tokens", TR("That token no longer works."));
    else
        show(request, call->result);
}

const Route ROUTE_TOKENS = {"tokens", .role = ROLE_OWNER, .get = get, .post = post};
