/* The canvas, on an SDL renderer. */
#include "view/scene/canvas.h"

#include "platform/files.h"
#include "view/text_layout.h"

#include <runback/words.h>

#include <SDL.h>
#include <SDL_ttf.h>
#include <assert.h>
#include <fontconfig/fontconfig.h>
#include <math.h>
#include <png.h>

enum { CACHED_TEXTS = 2048, MOST_REPEATS = 4, SHORTEST_DRAW = 4 /* milliseconds */ };

typedef struct cached_text {
    uint64_t key;
    SDL_Texture *texture;
} cached_text;

struct canvas {
    SDL_Window *window;
    SDL_Surface *pixels; /* in place of a window */
    SDL_Renderer *renderer;
    TTF_Font *fonts[TEXT_SIZE_COUNT];
    cached_text texts[CACHED_TEXTS];
    SDL_Texture *enlarged; /* for canvas_pixels; or NULL */
    viewport place;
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

static rbk_status open_fonts(canvas *surface, rbk_error *error) {
    if (TTF_Init() != 0)
        return fail_sdl(error, "start SDL2_ttf");
    FcConfig *installed = FcInitLoadConfigAndFonts();
    bool all = installed != NULL;
    for (int32_t i = 0; all && i < TEXT_SIZE_COUNT; i++) {
        text_font font = text_font_of((text_size)i);
        surface->fonts[i] =
            open_font(installed, font.bold ? "DejaVu Sans,sans-serif:bold" : "DejaVu Sans,sans-serif", font.height);
        all = surface->fonts[i] != NULL;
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

static rbk_status open_window(canvas *surface, const char *title, rbk_error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || !has_display())
        return rbk_fail(error, RBK_ERROR_SYSTEM,
                        "there is no display to open a window on; run this on a desktop. `runback record` and `runback "
                        "watch --png` need none");
    surface->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, CANVAS_WIDTH,
                                       CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    surface->renderer = surface->window ? SDL_CreateRenderer(surface->window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!surface->renderer)
        return fail_sdl(error, "open a window");
    SDL_RenderSetLogicalSize(surface->renderer, CANVAS_WIDTH, CANVAS_HEIGHT);
    SDL_StopTextInput(); /* or an input method would swallow keys */
    return RBK_OK;
}

rbk_status canvas_open(const char *title, canvas **opened, rbk_error *error) {
    canvas *surface = *opened = SDL_calloc(1, sizeof *surface);
    if (!surface)
        return rbk_fail_memory(error);
    surface->place = WHOLE_CANVAS;
    if (title) {
        RBK_TRY(open_window(surface, title, error));
    } else {
        surface->pixels = SDL_CreateRGBSurfaceWithFormat(0, CANVAS_WIDTH, CANVAS_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
        surface->renderer = surface->pixels ? SDL_CreateSoftwareRenderer(surface->pixels) : NULL;
        if (!surface->renderer)
            return fail_sdl(error, "draw in memory");
    }
    SDL_SetRenderDrawBlendMode(surface->renderer, SDL_BLENDMODE_BLEND);
    return open_fonts(surface, error);
}

void canvas_close(canvas *surface) {
    if (!surface)
        return;
    for (int32_t i = 0; i < TEXT_SIZE_COUNT; i++)
        TTF_CloseFont(surface->fonts[i]);
    if (surface->renderer)
        SDL_DestroyRenderer(surface->renderer); /* and its textures */
    if (surface->window)
        SDL_DestroyWindow(surface->window);
    SDL_FreeSurface(surface->pixels);
    SDL_free(surface);
    TTF_Quit();
    SDL_Quit();
}

void canvas_begin(canvas *surface) {
    surface->begun = SDL_GetTicks();
    SDL_SetRenderDrawColor(surface->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(surface->renderer);
}

void canvas_show(canvas *surface) {
    SDL_RenderPresent(surface->renderer);
    Uint32 spent = SDL_GetTicks() - surface->begun;
    if (spent < SHORTEST_DRAW)
        SDL_Delay(SHORTEST_DRAW - spent);
}

void canvas_toggle_fullscreen(canvas *surface) {
    SDL_SetWindowFullscreen(surface->window, SDL_GetWindowFlags(surface->window) & SDL_WINDOW_FULLSCREEN
                                                 ? 0
                                                 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

rbk_status canvas_read_pixels(canvas *surface, uint8_t *pixels, rbk_error *error) {
    SDL_Rect whole = {0, 0, CANVAS_WIDTH, CANVAS_HEIGHT};
    if (SDL_RenderReadPixels(surface->renderer, &whole, SDL_PIXELFORMAT_RGB24, pixels, 3 * CANVAS_WIDTH) != 0)
        return fail_sdl(error, "read the picture");
    return RBK_OK;
}

rbk_status canvas_save_png(canvas *surface, const char *path, rbk_error *error) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = CANVAS_WIDTH, .height = CANVAS_HEIGHT, .format = PNG_FORMAT_RGB};
    rbk_buffer pixels = {0}, file = {0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    rbk_status status = RBK_OK;
    if (!rbk_buffer_grow(&pixels, PNG_IMAGE_SIZE(image)) || !rbk_buffer_grow(&file, size))
        status = rbk_fail_memory(error);
    else if (canvas_read_pixels(surface, (uint8_t *)pixels.data, error) != RBK_OK)
        status = error->status;
    else if (!png_image_write_to_memory(&image, file.data, &size, 0, pixels.data, 0, NULL))
        status = rbk_fail(error, RBK_ERROR_SYSTEM, "%s: cannot encode it: %s", path, image.message);
    rbk_buffer_cut(&file, size);
    if (status == RBK_OK)
        status = rbk_file_write(path, &file, true, error);
    rbk_buffer_free(&pixels);
    rbk_buffer_free(&file);
    return status;
}

void canvas_set_viewport(canvas *surface, viewport place) {
    rect area = place.area;
    surface->place = place;
    SDL_RenderSetClipRect(surface->renderer, &(SDL_Rect){(int)area.x, (int)area.y, (int)area.w, (int)area.h});
}

static SDL_FPoint placed(const canvas *surface, float x, float y) {
    viewport place = surface->place;
    return (SDL_FPoint){place.area.x + x * place.scale, place.area.y + y * place.scale};
}

void canvas_box(canvas *surface, rect box, rgba colour) {
    SDL_FPoint corner = placed(surface, box.x, box.y);
    float scale = surface->place.scale;
    SDL_SetRenderDrawColor(surface->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRectF(surface->renderer, &(SDL_FRect){corner.x, corner.y, box.w * scale, box.h * scale});
}

static SDL_Color sdl_colour(rgba colour) {
    return (SDL_Color){colour.r, colour.g, colour.b, colour.a};
}

void canvas_triangles(canvas *surface, const vertex *vertices, int32_t count, const int *indices, int32_t index_count) {
    assert(count <= MAX_VERTICES);
    SDL_Vertex converted[MAX_VERTICES];
    for (int32_t i = 0; i < count; i++)
        converted[i] =
            (SDL_Vertex){placed(surface, vertices[i].at.x, vertices[i].at.y), sdl_colour(vertices[i].colour), {0, 0}};
    SDL_RenderGeometry(surface->renderer, NULL, converted, count, indices, index_count);
}

static SDL_Texture *enlarged_texture(canvas *surface, int width, int height) {
    SDL_Point size = {0};
    if (surface->enlarged)
        SDL_QueryTexture(surface->enlarged, NULL, NULL, &size.x, &size.y);
    if (size.x == width && size.y == height)
        return surface->enlarged;
    if (surface->enlarged)
        SDL_DestroyTexture(surface->enlarged);
    surface->enlarged =
        SDL_CreateTexture(surface->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, width, height);
    if (surface->enlarged)
        SDL_SetTextureScaleMode(surface->enlarged, SDL_ScaleModeLinear);
    return surface->enlarged;
}

/* Each pixel is repeated a whole number of times, and only the rest of the way is blended. Repeating alone would make
 * some pixels wider than others, and blending alone would blur them. */
void canvas_pixels(canvas *surface, rect box, const uint32_t *pixels, int32_t width, int32_t height) {
    SDL_FPoint corner = placed(surface, box.x, box.y), zoom;
    SDL_FRect place = {corner.x, corner.y, box.w * surface->place.scale, box.h * surface->place.scale};
    SDL_RenderGetScale(surface->renderer, &zoom.x, &zoom.y);
    int repeats = (int)fminf(fmaxf(ceilf(place.h * zoom.y / (float)height), 1), MOST_REPEATS);
    SDL_Texture *texture = enlarged_texture(surface, width * repeats, height * repeats);
    SDL_Surface *source = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888), *target = NULL;
    if (source && texture && SDL_LockTextureToSurface(texture, NULL, &target) == 0) {
        SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_RGB888, pixels, width * (int)sizeof *pixels,
                          SDL_PIXELFORMAT_RGB888, source->pixels, source->pitch);
        SDL_SoftStretch(source, NULL, target, NULL);
        SDL_UnlockTexture(texture);
        SDL_RenderCopyF(surface->renderer, texture, NULL, &place);
    }
    SDL_FreeSurface(source);
}

static SDL_Texture *texture_for(canvas *surface, const char *text, text_size size) {
    uint64_t key = rbk_bytes_hash((rbk_bytes){text, SDL_strlen(text)}, size);
    cached_text *slot = &surface->texts[key % CACHED_TEXTS];
    if (slot->texture && slot->key == key)
        return slot->texture;
    if (slot->texture)
        SDL_DestroyTexture(slot->texture);
    rbk_buffer clean = {0};
    rbk_buffer_add_clean(&clean, text);
    SDL_Surface *letters =
        TTF_RenderUTF8_Blended(surface->fonts[size], rbk_buffer_text(&clean), sdl_colour(paint(WHITE, 1)));
    *slot = (cached_text){key, letters ? SDL_CreateTextureFromSurface(surface->renderer, letters) : NULL};
    SDL_FreeSurface(letters);
    rbk_buffer_free(&clean);
    return slot->texture;
}

float canvas_text_width(canvas *surface, text_size size, const char *text) {
    int width = 0;
    rbk_buffer clean = {0};
    rbk_buffer_add_clean(&clean, text);
    TTF_SizeUTF8(surface->fonts[size], rbk_buffer_text(&clean), &width, NULL);
    rbk_buffer_free(&clean);
    return (float)width;
}

void canvas_text(canvas *surface, float x, float y, text_style style, const char *format, ...) {
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    SDL_FPoint at = placed(surface, x, y);
    style = text_style_in(surface->place, style);

    SDL_Texture *texture = *text ? texture_for(surface, text, style.size) : NULL;
    SDL_Rect part = {0};
    if (!texture || SDL_QueryTexture(texture, NULL, NULL, &part.w, &part.h) != 0)
        return;
    text_span span = text_span_at(at.x, style, (float)part.w);
    part.w = (int)span.kept;
    SDL_FRect place = {span.left, roundf(at.y - (float)part.h / 2), span.width, (float)part.h};
    float drop = (float)text_font_of(style.size).shadow;
    SDL_SetTextureColorMod(texture, 0, 0, 0);
    SDL_RenderCopyF(surface->renderer, texture, &part, &(SDL_FRect){place.x + drop, place.y + drop, place.w, place.h});
    rgba colour = paint(style.colour, 1);
    SDL_SetTextureColorMod(texture, colour.r, colour.g, colour.b);
    SDL_RenderCopyF(surface->renderer, texture, &part, &place);
}
