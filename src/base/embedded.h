/* The files of data/ and the catalogues made from po/, which are compiled into the program. */
#pragma once

/* Lends the text of `name`, such as "panels/v2.json", for the life of the program.
 * NULL when there is no such file. */
const char *embedded_text(const char *name);

/* The names of the files in `folder`, in no order. The caller frees them with g_strfreev. */
char **embedded_names(const char *folder);

/* Like embedded_text, for a template, style or script of the workbench, such as "home.css". It may
 * be in data/web/ or in its pages/ or parts/, so no two files there share a name. */
const char *embedded_web_text(const char *name);
