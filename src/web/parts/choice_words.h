/* The words for choices that several pages offer, in the page's language. */
#pragma once

#include "base/language.h"
#include "model/observation_set.h"

const char *basis_title(Basis basis);
const char *language_title(Language language);
