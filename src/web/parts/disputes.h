/* What the rules and the judge each said, where they disagree. */
#pragma once

#include "model/suggestion.h"

#include <jansson.h>

/* For the template "disputes". JSON's null where they agree. */
json_t *dispute_describe(const Suggestion *suggestion);
