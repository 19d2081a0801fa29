/* Tones and reasons in the language in use. */
#pragma once

#include "model/tone.h"

/* "Positive". The tone is known. */
const char *tone_title(Tone tone);
/* "Ease of use". */
const char *reason_title(ReasonTopic topic);
