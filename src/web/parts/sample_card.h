/* The random sample on a page: drawing it, what is left of it, and that it is done. */
#pragma once

#include "web/http/request.h"

/* The values of the template "sample_card". */
json_t *sample_card_describe(const WebRequest *request);
/* Takes the card's form. It leaves no response after a problem. */
void sample_card_post(WebRequest *request);

/* Why a reviewed sample does not end the cycle's work. Each is a sentence, or NULL. */
const char *sample_card_later_words(const OpenRun *open_run, Arena *arena);
const char *sample_card_uncollected_words(const OpenRun *open_run, Arena *arena);
