/* The files of data/, which are compiled into the program. */
#pragma once

/* Lends the text of `name`, such as "panels/v2.json", for the life of the program.
 * NULL when there is no such file. */
const char *embedded_text(const char *name);
