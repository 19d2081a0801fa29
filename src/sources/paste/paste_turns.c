#include "sources/paste/paste_turns.h"

#include "base/text.h"
#include "model/conditions.h"
#include "sources/common/prose.h"
#include "sources/paste/paste_text.h"
#include "sources/paste/wordings.h"

#define ENGINES "ChatGPT|Copilot|Gemini|Claude|Perplexity"
#define COLON "(?:[ \\xA0\\x{202F}]?[:：])"

/* These labels might be part of an answer, so they count only in a paste that opens with the
 * user's. */
static const char SPEAKER[] = "^[#* ]*+(?:(?:You|User|Human|Prompt|Vous|Utilisateur)|(" ENGINES
                              "|Assistant|Response|Réponse))\\**+(?:" COLON "[* ]*+|$)";

enum { LABEL_BYTES_MAX = 80 };

typedef struct {
    const char *end; /* NULL when the line has no label */
    bool is_answer;
    const char *surface;
} Label;

static const char *surface_of(const char *engine) {
    for (const char *const *surface = PUBLIC_SURFACES; *surface; surface++)
        if (g_ascii_strncasecmp(*surface, engine, strlen(engine)) == 0)
            return *surface;
    return NULL;
}

static Label read_label(const GRegex *labels, const char *line) {
    const char *end;
    g_utf8_validate_len(line, MIN(strcspn(line, "\n"), LABEL_BYTES_MAX), &end);
    g_autoptr(GMatchInfo) match = NULL;
    if (end == line || !g_regex_match_full(labels, line, end - line, 0, 0, &match, NULL))
        return (Label){0};
    int length;
    g_match_info_fetch_pos(match, 0, NULL, &length);
    g_autofree char *engine = g_match_info_fetch(match, 1);
    bool is_answer = engine && *engine;
    return (Label){line + length, is_answer, is_answer ? surface_of(engine) : NULL};
}

/* The interface's own labels count wherever they stand. */
static GRegex *compile_interface_labels(void) {
    g_autofree char *user = wordings_pattern("user-said");
    g_autofree char *engine = wordings_pattern("engine-said");
    g_autofree char *pattern =
        g_strdup_printf("^(?|[#* ]*+(?:%s|(?:O )?(" ENGINES ") ?%s)|#{6} (ChatGPT)(?: Plus)?$)"
                        "(?:" COLON "[* ]*+|[* ]*+$)",
                        user, engine);
    return g_regex_new(pattern, 0, 0, NULL);
}

static GRegex *choose_labels(const char *text) {
    g_autoptr(GRegex) speakers = g_regex_new(SPEAKER, G_REGEX_CASELESS, 0, NULL);
    Label first = read_label(speakers, text + strspn(text, " \n"));
    return first.end && !first.is_answer ? g_steal_pointer(&speakers) : compile_interface_labels();
}

bool paste_cut_turn(const char *text, PastedTurn *turn, Check *check) {
    g_autoptr(GRegex) labels = choose_labels(text);
    const char *question = NULL, *answer = NULL;
    *turn = (PastedTurn){0};
    Fence fence = {0};
    for (const char *line = text; *line; line = prose_next_line(line)) {
        Label label = fence_holds(&fence, line) ? (Label){0} : read_label(labels, line);
        if (!label.end)
            continue;
        if (answer || (question && !label.is_answer))
            return paste_refuse_turns(check,
                                      "a speaker's label, like \"You said\", for a later turn");
        if (question)
            turn->question = arena_strndup(check->arena, question, (size_t)(line - question));
        *(label.is_answer ? &answer : &question) = label.end;
        turn->surface = label.surface;
    }
    turn->answer = answer ? answer : question ? question : text;
    return true;
}
