/* A form of the Actions page that is sent again, by a second click or after Back, changes nothing.
 */
#pragma once

#include "web/http/request.h"

/* Whether the call's step was already taken. The browser is then sent on, and told so. */
bool action_repeat_redirects(WebRequest *request, const OpCall *call);
