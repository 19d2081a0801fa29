/* The pages under Settings, and what they share. */
#pragma once

#include "web/http/call.h"

/* settings/brand: adding, changing and removing a brand, after a look at its matches. */
void settings_brand_get(WebRequest *request);
void settings_brand_post(WebRequest *request);

/* settings/questions: the table of questions. */
void settings_questions_get(WebRequest *request);
void settings_questions_post(WebRequest *request);
/* The questions that wait for the next cycle, against the run's own. Null where none do. */
json_t *settings_describe_waiting(const WebRequest *request);
void settings_withdraw_questions(WebRequest *request);

/* Sends the browser back to Settings. */
void settings_return(WebRequest *request, const char *notice);
