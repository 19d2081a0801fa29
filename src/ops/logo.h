/* A picture that the user hands in for the top of a page. */
#pragma once

#include "ops/input.h"

#define LOGO_HELP "a PNG, JPEG, GIF, WebP or SVG picture for the top of the page"

/* The file of the field `logo`, as a data: address. NULL after a problem. */
const char *op_read_logo(OpCall *call, const InputFile *given);
