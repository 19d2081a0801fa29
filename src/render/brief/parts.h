/* What the parts of a brief share. Each part writes nothing when it has nothing to say. */
#pragma once

#include "measure/standing.h"
#include "render/report/view.h"

/* How many of each thing there is room for. */
typedef struct {
    size_t rows, sites, quotes, steps;
} Room;

typedef struct {
    View *view;
    Arena *arena;
    const Standing *standing;
    Scope scope;
    const char *name;  /* the client's */
    MainMetric metric; /* that leads: mentions, or citations where they are the story */
    Room room;
} Brief;

/* One of two wordings, by the metric that leads. */
#define BY_METRIC(brief, named, cited) ((brief)->metric == MAIN_CITATION ? (cited) : (named))

/* Outside text on one line, cut to so many words, and to eight characters for each. */
const char *brief_clip(const Brief *brief, const char *text, size_t words);
const char *brief_brand(const Brief *brief, const SubjectConditions *subject);
const char *brief_engine(const Brief *brief, const char *surface);
const char *brief_engines(const Brief *brief, TextList surfaces);
const char *brief_day(const Brief *brief, Micros at);
/* Appends a sentence. */
void brief_say(const Brief *brief, TextList *sentences, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
const char *brief_paragraph(const Brief *brief, TextList sentences);

/* A brand's answers on some surfaces, to the questions of `figures`. */
ObservationEntries brief_attempts(const Brief *brief, const SubjectConditions *subject,
                                  TextList surfaces, const Figures *figures, Arena *arena);
/* Their address, or NULL. */
const char *brief_link(const Brief *brief, const SubjectConditions *subject, TextList surfaces,
                       const Figures *figures, MainMetric metric);
/* The same for one side of a change. */
const char *brief_link_change(const Brief *brief, const Shift *shift, TextList surfaces, Side side);
const char *brief_link_answers(const Brief *brief, const char *title, ObservationEntries attempts);

/* A counter's things within the scope, the commonest first. */
CountedList brief_rank(const Brief *brief, const Counter *counter);

enum { NAME_WORDS_MAX = 4, TOPIC_QUESTIONS_MIN = 3 };

/* The topics with enough questions for a rate, the strongest first. */
FiguresList brief_topics(const Brief *brief);
const char *brief_topic(const Brief *brief, const Figures *topic);

MainMetric headline_metric(const Standing *standing);
/* A sentence, without its full stop. */
const char *brief_headline(const Brief *brief);
void brief_put_lead(const Brief *brief);
void brief_put_tiles(const Brief *brief);
void brief_put_footing(const Brief *brief);
bool brief_has_trend(const Brief *brief);
void brief_put_trend(const Brief *brief);
void brief_put_leaderboard(const Brief *brief);
void brief_put_order(const Brief *brief);
void brief_put_engines(const Brief *brief);
void brief_put_topics(const Brief *brief);
void brief_put_quotes(const Brief *brief);
void brief_put_action(const Brief *brief);
void brief_put_steps(const Brief *brief);
void brief_put_sites(const Brief *brief);
