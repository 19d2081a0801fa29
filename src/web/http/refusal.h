/* How problems are told over HTTP, on a page and in the API alike. */
#pragma once

#include "base/problems.h"

/* 200 where there is no error. */
unsigned refusal_status(const Problems *problems);
/* What a viewer is told. A problem with a file names the server's folders and may quote what the
 * file holds, and a viewer can do nothing about it. The caller frees the result. */
Problems *refusal_for_viewer(const Problems *problems);
