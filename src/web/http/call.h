/* Between pages and operations: a form's fields fill the operation's, and its problems come back in
 * the page's words. A template marks the faulty control with {{#faulty.FIELD}}, where FIELD is the
 * operation's name for it. */
#pragma once

#include "base/message.h"
#include "ops/table.h"
#include "web/http/request.h"

/* Pairs of an operation's field and the form's name for it, where the two differ. A NULL name keeps
 * the form from setting that field. */
#define FORM_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A call on the request's run, if it has one, with the fields of its form. A blank one is not
 * given. `names` may be NULL. The page may set more, and then uses op_run. The request owns it. */
OpCall *request_prepare(WebRequest *request, const Operation *operation, const char *const *names);
/* The same, for a call whose problems are its own, for the page to show where they belong. */
OpCall *request_prepare_apart(WebRequest *request, const Operation *operation,
                              const char *const *names);
/* Prepares and runs it. The result, or NULL after a problem. */
const void *request_call(WebRequest *request, const Operation *operation, const char *const *names);

/* Whether a form can be made for the operation, and whether it has a control for this field. */
bool form_offers_operation(const Operation *operation);
/* What a page calls the field: its label, or the everyday word for its name. */
const char *form_label(const Member *field, Arena *arena);
bool form_offers_field(const Member *field);
/* Words a field as its label, and an operation as its title. `operation` may be NULL. */
Wording page_wording(const Operation *operation);

/* Redirects a form whose change is in the run already. Whoever made that change may have died
 * before it was durable, so it is synced first. */
void request_redirect_repeat(WebRequest *request, const char *address, const char *notice);
