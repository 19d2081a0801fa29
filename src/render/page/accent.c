#include "render/page/accent.h"

#include <math.h>

enum { CHANNELS = 3, STEPS = 100 };
/* What WCAG 2 asks of small text at level AA. */
static const double CONTRAST_MIN = 4.5;

typedef guint32 Colour; /* 0xRRGGBB */

/* `card` and `band` are those of pages/page.css. Of its backgrounds, the band is nearest to the
 * ink. */
typedef struct {
    Colour card, band, ink;
} Scheme;
static const Scheme LIGHT = {0xffffff, 0xf3f4f6, 0x000000}, DARK = {0x191d25, 0x20252f, 0xffffff};

static double channel_of(Colour colour, int channel) {
    return colour >> 8 * channel & 0xff;
}

static Colour mix(Colour from, Colour to, double part) {
    Colour mixed = 0;
    for (int i = 0; i < CHANNELS; i++)
        mixed |= (Colour)lround(channel_of(from, i) * (1 - part) + channel_of(to, i) * part)
                 << 8 * i;
    return mixed;
}

static double luminance(Colour colour) {
    static const double WEIGHTS[CHANNELS] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (int i = 0; i < CHANNELS; i++) {
        double value = channel_of(colour, i) / 255;
        sum += WEIGHTS[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static double contrast(Colour a, Colour b) {
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return MAX(ratio, 1 / ratio);
}

static Colour made_legible(Colour colour, Scheme scheme) {
    Colour legible = colour;
    for (int step = 1; contrast(legible, scheme.band) < CONTRAST_MIN; step++)
        legible = mix(colour, scheme.ink, (double)step / STEPS);
    return legible;
}

static void write_property(GString *style, const char *name, Colour colour) {
    g_string_append_printf(style, " --%s: #%06x;", name, colour);
}

/* Figures are written over the shade, so it stays near the background. */
static void write_scheme(GString *style, Colour colour, Scheme scheme) {
    Colour accent = made_legible(colour, scheme);
    g_string_append(style, ":root {");
    write_property(style, "accent", accent);
    write_property(style, "span", mix(accent, scheme.card, 0.68));
    write_property(style, "shade", mix(accent, scheme.card, 0.62));
    g_string_append(style, " }");
}

void accent_write_css(GString *style, const char *colour) {
    Colour own = (Colour)g_ascii_strtoull(colour + 1, NULL, 16);
    write_scheme(style, own, LIGHT);
    g_string_append(style, "\n@media screen and (prefers-color-scheme: dark) { ");
    write_scheme(style, own, DARK);
    g_string_append(style, " }\n");
}
