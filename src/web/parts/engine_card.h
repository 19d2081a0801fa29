/* The cards of the Engines page: one for each surface of the plan. */
#pragma once

#include "measure/progress.h"
#include "web/http/request.h"
#include "workflow/capture/keys.h"

/* What pages call the surface. It lives as long as the program. */
const char *engine_card_label(const Settings *settings, const char *surface);

json_t *engine_cards_describe(const WebRequest *request, const Progress *progress, Keys *keys);
