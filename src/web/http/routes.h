/* The table of pages. Each page's file defines its Route, and routes.c lists it. */
#pragma once

#include "web/http/request.h"

/* NULL-terminated: those at "/PATH", and those at "/run/KEY/PATH" in the order of their tabs. */
extern const Route *const TOP_ROUTES[], *const RUN_ROUTES[];

/* Finds the page for a decoded path, and leaves the request with a response. */
void routes_serve(WebRequest *request, const char *path);
