/* Answers name a company without its legal form. */
#pragma once

#include "suggest/words.h"

/* "Acme" of "Acme GmbH & Co. KG" or of "PT Acme Tbk". It is empty only when `name` is. */
Words legal_form_drop(Words name);
