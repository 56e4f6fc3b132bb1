#include "view/canvas.h"

#include "platform/output.h"

#include <runback/words.h>

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <math.h>
#include <png.h>

enum { CACHED_TEXTS = 256, LONGEST_TEXT = 256, SHORTEST_DRAW = 4 /* milliseconds */ };

typedef struct cached_text {
    uint64_t key;
    SDL_Texture *texture;
} cached_text;

struct canvas {
    SDL_Window *window;
    SDL_Surface *surface; /* in place of a window */
    SDL_Renderer *renderer;
    TTF_Font *fonts[TEXT_SIZE_COUNT];
    cached_text texts[CACHED_TEXTS];
    Uint32 begun;
};

static rbk_status fail_sdl(rbk_error *error, const char *doing) {
    return rbk_fail(error, RBK_ERROR_SYSTEM, "cannot %s: %s", doing, SDL_GetError());
}

static TTF_Font *open_font(FcConfig *installed, const char *name, int size) {
    FcResult result;
    FcChar8 *path = NULL;
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(installed, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcPattern *found = FcFontMatch(installed, wanted, &result);
    bool has_file = found && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch;
    TTF_Font *font = has_file ? TTF_OpenFont((const char *)path, size) : NULL;
    FcPatternDestroy(wanted);
    if (found)
        FcPatternDestroy(found);
    return font;
}

static rbk_status open_fonts(canvas *paper, rbk_error *error) {
    static const int sizes[TEXT_SIZE_COUNT] = {15, 22, 34, 84};
    if (TTF_Init() != 0)
        return fail_sdl(error, "start SDL2_ttf");
    FcConfig *installed = FcInitLoadConfigAndFonts();
    bool all = installed != NULL;
    for (int32_t i = 0; all && i < TEXT_SIZE_COUNT; i++) {
        paper->fonts[i] =
            open_font(installed, i == TEXT_SMALL ? "DejaVu Sans,sans-serif" : "DejaVu Sans,sans-serif:bold", sizes[i]);
        all = paper->fonts[i] != NULL;
    }
    if (installed)
        FcConfigDestroy(installed);
    return all ? RBK_OK
               : rbk_fail(error, RBK_ERROR_SYSTEM,
                          "no font was found; install one (sudo apt install fonts-dejavu-core)");
}

/* Left to itself, SDL falls back to a driver that shows nothing. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") || (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0);
}

static rbk_status open_window(canvas *paper, const char *title, rbk_error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || !has_display())
        return rbk_fail(error, RBK_ERROR_SYSTEM,
                        "there is no display to open a window on; run this on a desktop. `runback record` and `runback "
                        "watch --png` need none");
    paper->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, CANVAS_WIDTH, CANVAS_HEIGHT,
                                     SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    paper->renderer = paper->window ? SDL_CreateRenderer(paper->window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!paper->renderer)
        return fail_sdl(error, "open a window");
    SDL_RenderSetLogicalSize(paper->renderer, CANVAS_WIDTH, CANVAS_HEIGHT);
    SDL_StopTextInput(); /* or an input method would swallow keys */
    return RBK_OK;
}

rbk_status canvas_open(const char *title, canvas **opened, rbk_error *error) {
    canvas *paper = *opened = SDL_calloc(1, sizeof *paper);
    if (!paper)
        return rbk_fail_memory(error);
    if (title) {
        RBK_TRY(open_window(paper, title, error));
    } else {
        paper->surface = SDL_CreateRGBSurfaceWithFormat(0, CANVAS_WIDTH, CANVAS_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
        paper->renderer = paper->surface ? SDL_CreateSoftwareRenderer(paper->surface) : NULL;
        if (!paper->renderer)
            return fail_sdl(error, "draw in memory");
    }
    SDL_SetRenderDrawBlendMode(paper->renderer, SDL_BLENDMODE_BLEND);
    return open_fonts(paper, error);
}

void canvas_close(canvas *paper) {
    if (!paper)
        return;
    for (int32_t i = 0; i < TEXT_SIZE_COUNT; i++)
        TTF_CloseFont(paper->fonts[i]);
    if (paper->renderer)
        SDL_DestroyRenderer(paper->renderer); /* and its textures */
    if (paper->window)
        SDL_DestroyWindow(paper->window);
    SDL_FreeSurface(paper->surface);
    SDL_free(paper);
    TTF_Quit();
    SDL_Quit();
}

void canvas_begin(canvas *paper) {
    paper->begun = SDL_GetTicks();
    SDL_SetRenderDrawColor(paper->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(paper->renderer);
}

void canvas_show(canvas *paper) {
    SDL_RenderPresent(paper->renderer);
    Uint32 spent = SDL_GetTicks() - paper->begun;
    if (spent < SHORTEST_DRAW)
        SDL_Delay(SHORTEST_DRAW - spent);
}

void canvas_toggle_fullscreen(canvas *paper) {
    SDL_SetWindowFullscreen(
        paper->window, SDL_GetWindowFlags(paper->window) & SDL_WINDOW_FULLSCREEN ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

rbk_status canvas_save_png(canvas *paper, const char *path, rbk_error *error) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = CANVAS_WIDTH, .height = CANVAS_HEIGHT, .format = PNG_FORMAT_RGB};
    rbk_buffer pixels = {0}, file = {0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    rbk_status status = RBK_OK;
    if (!rbk_buffer_grow(&pixels, PNG_IMAGE_SIZE(image)) || !rbk_buffer_grow(&file, size))
        status = rbk_fail_memory(error);
    else if (SDL_RenderReadPixels(paper->renderer, &(SDL_Rect){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT},
                                  SDL_PIXELFORMAT_RGB24, pixels.data, 3 * CANVAS_WIDTH) != 0)
        status = fail_sdl(error, "read the picture");
    else if (!png_image_write_to_memory(&image, file.data, &size, 0, pixels.data, 0, NULL))
        status = rbk_fail(error, RBK_ERROR_SYSTEM, "%s: cannot encode it: %s", path, image.message);
    rbk_buffer_cut(&file, size);
    if (status == RBK_OK)
        status = rbk_file_write(path, &file, true, error);
    rbk_buffer_free(&pixels);
    rbk_buffer_free(&file);
    return status;
}

SDL_Color paint(int32_t colour, float opacity) {
    return (SDL_Color){(Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour,
                       (Uint8)(255 * fminf(fmaxf(opacity, 0), 1))};
}

int32_t mix_colours(int32_t from, int32_t to, float share) {
    int32_t mixed = 0;
    share = fminf(fmaxf(share, 0), 1);
    for (int32_t shift = 0; shift < 24; shift += 8)
        mixed |= (int32_t)((float)(from >> shift & 0xff) * (1 - share) + (float)(to >> shift & 0xff) * share) << shift;
    return mixed;
}

void canvas_box(canvas *paper, SDL_FRect box, SDL_Color colour) {
    SDL_SetRenderDrawColor(paper->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRectF(paper->renderer, &box);
}

void canvas_gradient(canvas *paper, SDL_FRect box, SDL_Color top, SDL_Color bottom) {
    float right = box.x + box.w, low = box.y + box.h;
    canvas_polygon(paper,
                   (SDL_Vertex[]){vertex(box.x, box.y, top), vertex(right, box.y, top), vertex(right, low, bottom),
                                  vertex(box.x, low, bottom)},
                   4);
}

void canvas_polygon(canvas *paper, const SDL_Vertex *corners, int32_t count) {
    int indices[3 * MAX_CORNERS], used = 0;
    for (int32_t i = 1; i + 1 < count; i++) {
        indices[used++] = 0;
        indices[used++] = i;
        indices[used++] = i + 1;
    }
    if (used > 0)
        SDL_RenderGeometry(paper->renderer, NULL, corners, count, indices, used);
}

void canvas_band(canvas *paper, const SDL_Vertex *outer, const SDL_Vertex *inner, int32_t count) {
    SDL_Vertex triangles[MAX_CORNERS][6];
    for (int32_t i = 0; i < count; i++) {
        int32_t next = (i + 1) % count;
        SDL_memcpy(triangles[i], (SDL_Vertex[]){outer[i], outer[next], inner[i], inner[i], outer[next], inner[next]},
                   sizeof triangles[i]);
    }
    SDL_RenderGeometry(paper->renderer, NULL, (const SDL_Vertex *)triangles, 6 * count, NULL, 0);
}

void canvas_line(canvas *paper, SDL_FPoint from, SDL_FPoint to, float width, SDL_Color colour) {
    float scale = width / 2 / fmaxf(hypotf(to.x - from.x, to.y - from.y), 0.001F);
    float x = (from.y - to.y) * scale, y = (to.x - from.x) * scale;
    canvas_polygon(paper,
                   (SDL_Vertex[]){vertex(from.x + x, from.y + y, colour), vertex(to.x + x, to.y + y, colour),
                                  vertex(to.x - x, to.y - y, colour), vertex(from.x - x, from.y - y, colour)},
                   4);
}

static SDL_Texture *texture_for(canvas *paper, const char *text, text_size size) {
    uint64_t key = rbk_bytes_hash((rbk_bytes){text, SDL_strlen(text)}, size);
    cached_text *slot = &paper->texts[key % CACHED_TEXTS];
    if (slot->texture && slot->key == key)
        return slot->texture;
    if (slot->texture)
        SDL_DestroyTexture(slot->texture);
    rbk_buffer clean = {0};
    rbk_buffer_add_clean(&clean, text);
    SDL_Surface *letters = TTF_RenderUTF8_Blended(paper->fonts[size], rbk_buffer_text(&clean), paint(WHITE, 1));
    *slot = (cached_text){key, letters ? SDL_CreateTextureFromSurface(paper->renderer, letters) : NULL};
    SDL_FreeSurface(letters);
    rbk_buffer_free(&clean);
    return slot->texture;
}

void canvas_text(canvas *paper, float x, float y, text_style style, const char *format, ...) {
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    SDL_Texture *texture = *text ? texture_for(paper, text, style.size) : NULL;
    SDL_Rect part = {0};
    if (!texture || SDL_QueryTexture(texture, NULL, NULL, &part.w, &part.h) != 0)
        return;
    float width = style.widest > 0 ? fminf((float)part.w, style.widest) : (float)part.w;
    part.w = (int)fminf((float)part.w, width * 1.3F);
    SDL_FRect place = {roundf(x - width * (float)style.anchor / 2), roundf(y - (float)part.h / 2), width,
                       (float)part.h};
    float drop = style.size == TEXT_HUGE ? 4.0F : style.size == TEXT_SMALL ? 1.0F : 2.0F;
    SDL_SetTextureColorMod(texture, 0, 0, 0);
    SDL_RenderCopyF(paper->renderer, texture, &part, &(SDL_FRect){place.x + drop, place.y + drop, place.w, place.h});
    SDL_Color colour = paint(style.colour, 1);
    SDL_SetTextureColorMod(texture, colour.r, colour.g, colour.b);
    SDL_RenderCopyF(paper->renderer, texture, &part, &place);
}
