#include "sources/traffic/columns.h"

/* Each lacks its closing bar, so that they can be joined: "||" would match an empty cell. */
#define SESSIONS "|sessions|sitzungen"
#define VISITS "|visits|nb visits|visites|besuche"
#define VISITORS                                                                              \
    "|total users|active users|users|nombre total d utilisateurs|utilisateurs actifs"         \
    "|utilisateurs|nutzer insgesamt|aktive nutzer|nutzer|visitors|unique visitors"            \
    "|nb uniq visitors|visiteurs uniques|eindeutige besucher|new users|nouveaux utilisateurs" \
    "|neue nutzer"
#define KEY_EVENTS "|key events|evenements cles|schlusselereignisse|conversions|nb conversions"
#define IMPRESSIONS "|impressions|impressionen"
#define CITATIONS "|citations|total citations"
#define FILTER "|filter|filtre|filtern"

static const SheetColumn COLUMNS[EXPORT_COLUMN_COUNT] = {
    [COLUMN_ANY_FIGURE] = {"figure",
                           SESSIONS VISITS VISITORS KEY_EVENTS IMPRESSIONS CITATIONS FILTER
                           "|unique entrances|views|vues|aufrufe|event count|"},
    [COLUMN_SESSIONS] = {"sessions", SESSIONS "|"},
    [COLUMN_VISITS] = {"visits", VISITS "|"},
    [COLUMN_VISITORS] = {"visitors", VISITORS "|"},
    [COLUMN_KEY_EVENTS] = {"keyEvents", KEY_EVENTS "|"},
    [COLUMN_IMPRESSIONS] = {"impressions", IMPRESSIONS "|"},
    [COLUMN_CLICKS] = {"clicks", "|clicks|clics|klicks|"},
    [COLUMN_POSITION] = {"position", "|position|average position|position moyenne|"},
    [COLUMN_CITATIONS] = {"citations", CITATIONS "|"},
    [COLUMN_BOUNCES] = {"bounces", "|bounces|"},
    [COLUMN_SOURCE] = {"source",
                       "|session source medium|session source|sessionsourcemedium|sessionsource"
                       "|session manual source medium|session manual source"
                       "|source support de la session|source de la session"
                       "|sitzung quelle medium|sitzung quelle|sitzungsquelle medium|sitzungsquelle"
                       "|source medium|source support|quelle medium|source|quelle|"},
    [COLUMN_FIRST_SOURCE] = {"firstSource",
                             "|first user source medium|first user source"
                             "|premiere combinaison source support de l utilisateur"
                             "|premiere source de l utilisateur|erster nutzer quelle medium"
                             "|erster nutzer quelle|erste nutzerinteraktion quelle medium"
                             "|erste nutzerinteraktion quelle|"},
    [COLUMN_LABEL] = {"label", "|label|libelle|bezeichnung|name|nom|website|site web|webseite"
                               "|ai assistant|referrer|"},
    [COLUMN_LANDING_PAGE] = {"landingPage",
                             "|landing page|landing page query string|page de destination"
                             "|page de destination chaine de requete|landingpage"
                             "|landingpage abfragestring|landingpageplusquerystring|"},
    [COLUMN_HOST] = {"host", "|hostname|host name|nom d hote|"},
    [COLUMN_DATE] = {"date", "|date|datum|"},
    [COLUMN_PAGE] = {"page", "|top pages|pages les plus populaires|die haufigsten seiten|page"
                             "|pages|seite|seiten|url|"},
    [COLUMN_QUERY] = {"query", "|top queries|requetes les plus frequentes|haufigste suchanfragen"
                               "|grounding query|grounding queries|query|requete|suchanfrage|"},
    [COLUMN_FILTER] = {"filter", FILTER "|"},
    [COLUMN_REPEATING] = {"repeating",
                          "|date comparison|comparaison de dates|datumsvergleich|date range"
                          "|comparison|comparaison|vergleich|segment|audience name|nth day"
                          "|nieme jour|event name|nom de l evenement|ereignisname|page path"
                          "|page path and screen class|page path query string|page location"
                          "|page title|page title and screen class|page title and screen name"
                          "|chemin de la page et classe de l ecran|page referrer"
                          "|titre de la page et classe de l ecran|seitenpfad"
                          "|seitenpfad und bildschirmklasse|seitentitel und bildschirmklasse|"},
};

const SheetColumns EXPORT_COLUMNS = {COLUMNS, EXPORT_COLUMN_COUNT};
