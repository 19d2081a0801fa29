/* The stance that the words of a name's own clause give. */
#pragma once

#include "suggest/name_context.h"
#include "suggest/stance.h"

/* `governor` is the context's, or NULL where the name is the topic despite one: "With Acme, …". */
Stance prose_stance(const NameContext *at, const Word *governor);
