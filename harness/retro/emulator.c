/* The libretro frontend. */
#include "retro/emulator.h"

#include "platform/private_library.h"
#include "retro/core_options.h"

#include <libretro.h>
#include <stdlib.h>
#include <string.h>

/* What a core allocates as it loads a ROM is its own to free, and Nestopia never frees its database. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define IGNORE_LEAKS(statement) (__lsan_disable(), (statement), __lsan_enable())
#else
#define IGNORE_LEAKS(statement) (statement)
#endif

typedef struct core_calls {
    unsigned (*api_version)(void);
    void (*set_environment)(retro_environment_t);
    void (*set_video_refresh)(retro_video_refresh_t);
    void (*set_audio_sample)(retro_audio_sample_t);
    void (*set_audio_sample_batch)(retro_audio_sample_batch_t);
    void (*set_input_poll)(retro_input_poll_t);
    void (*set_input_state)(retro_input_state_t);
    void (*init)(void);
    void (*deinit)(void);
    bool (*load_game)(const struct retro_game_info *);
    void (*unload_game)(void);
    void (*get_system_av_info)(struct retro_system_av_info *);
    void (*set_controller_port_device)(unsigned, unsigned);
    void (*run)(void);
    size_t (*serialize_size)(void);
    bool (*serialize)(void *, size_t);
    bool (*unserialize)(const void *, size_t);
    void *(*get_memory_data)(unsigned);
    size_t (*get_memory_size)(unsigned);
} core_calls;

/* The core's own buffer, which lasts until it next runs. Copying it on every frame would cost more than all else. */
typedef struct video_frame {
    const uint8_t *rows;
    unsigned width, height;
    size_t pitch;
} video_frame;

struct rbk_emulator {
    rbk_emulator_config config;
    rbk_private_library *library;
    core_calls core;
    bool initialised, has_game;
    rbk_core_options options;

    rbk_pad pads[RBK_PADS];
    rbk_ram ram;
    int32_t rate;
    float aspect;

    enum retro_pixel_format format;
    video_frame frame;
    bool frame_is_current;
    rbk_buffer pixels;
};

/* libretro's callbacks carry no pointer, so every call into a core sets this first. */
static _Thread_local rbk_emulator *running;

static void ignore_log(enum retro_log_level level, const char *format, ...) {
    (void)level, (void)format;
}

static bool on_environment(unsigned request, void *data) {
    switch (request) {
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        /* Cores insist on one. Nothing can be found or left in this, so no stray file can change a fight. */
        *(const char **)data = "/dev/null";
        return true;
    case RETRO_ENVIRONMENT_SET_VARIABLES:
        for (const struct retro_variable *option = data; option && option->key; option++)
            rbk_core_options_declare(&running->options, option->key, option->value ? option->value : "");
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE: {
        struct retro_variable *option = data;
        option->value = rbk_core_options_value(&running->options, running->config.options, option->key);
        return option->value != NULL;
    }
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        running->format = *(const enum retro_pixel_format *)data;
        return running->format <= RETRO_PIXEL_FORMAT_RGB565;
    case RETRO_ENVIRONMENT_GET_CAN_DUPE: *(bool *)data = true; return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE: ((struct retro_log_callback *)data)->log = ignore_log; return true;
    default: return false;
    }
}

static void on_video(const void *rows, unsigned width, unsigned height, size_t pitch) {
    if (rows) /* otherwise it is the same as the last */
        running->frame = (video_frame){rows, width, height, pitch};
}

static void ignore_sample(int16_t left, int16_t right) {
    (void)left, (void)right;
}

static size_t ignore_samples(const int16_t *samples, size_t count) {
    (void)samples;
    return count;
}

static void ignore_poll(void) {
}

static int16_t on_input(unsigned port, unsigned device, unsigned index, unsigned button) {
    (void)index;
    if (port >= RBK_PADS || device != RETRO_DEVICE_JOYPAD || button > RETRO_DEVICE_ID_JOYPAD_R3)
        return 0;
    return (int16_t)(running->pads[port] >> button & 1);
}

static rbk_status find_calls(rbk_emulator *self, rbk_error *error) {
#define CALL(name) \
    { "retro_" #name, (void *)&self->core.name }
    const struct {
        const char *name;
        void *slot;
    } calls[] = {CALL(api_version),
                 CALL(set_environment),
                 CALL(set_video_refresh),
                 CALL(set_audio_sample),
                 CALL(set_audio_sample_batch),
                 CALL(set_input_poll),
                 CALL(set_input_state),
                 CALL(init),
                 CALL(deinit),
                 CALL(load_game),
                 CALL(unload_game),
                 CALL(get_system_av_info),
                 CALL(set_controller_port_device),
                 CALL(run),
                 CALL(serialize_size),
                 CALL(serialize),
                 CALL(unserialize),
                 CALL(get_memory_data),
                 CALL(get_memory_size)};
#undef CALL
    for (int32_t i = 0; i < RBK_COUNT(calls); i++) {
        rbk_function *function = rbk_private_library_function(self->library, calls[i].name);
        if (!function)
            return rbk_fail(error, RBK_ERROR_FORMAT, "%s: it is not a libretro core: it exports no function %s",
                            self->config.core.name, calls[i].name);
        memcpy(calls[i].slot, (const void *)&function, sizeof function);
    }
    return RBK_OK;
}

static rbk_status start_core(rbk_emulator *self, rbk_error *error) {
    const core_calls *core = &self->core;
    RBK_TRY(rbk_private_library_open(self->config.core.name, self->config.core.bytes, &self->library, error));
    RBK_TRY(find_calls(self, error));
    if (core->api_version() != RETRO_API_VERSION)
        return rbk_fail(error, RBK_ERROR_VERSION, "%s: it is for version %u of libretro, and Runback knows version %d",
                        self->config.core.name, core->api_version(), RETRO_API_VERSION);

    core->set_environment(on_environment);
    core->set_video_refresh(on_video);
    core->set_audio_sample(ignore_sample);
    core->set_audio_sample_batch(ignore_samples);
    core->set_input_poll(ignore_poll);
    core->set_input_state(on_input);
    core->init();
    self->initialised = true;
    return RBK_OK;
}

static rbk_status load_rom(rbk_emulator *self, rbk_error *error) {
    const core_calls *core = &self->core;
    const char *core_name = self->config.core.name;
    rbk_file rom = self->config.rom;
    struct retro_game_info game = {rom.name, rom.bytes.data, rom.bytes.size, NULL};
    IGNORE_LEAKS(self->has_game = core->load_game(&game));
    if (!self->has_game)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the core %s cannot load it; is it a ROM for that console?",
                        rom.name, core_name);
    if (rbk_core_options_check(&self->options, self->config.options, error) != RBK_OK)
        return rbk_error_at(error, "%s", core_name);

    for (unsigned port = 0; port < RBK_PADS; port++)
        core->set_controller_port_device(port, RETRO_DEVICE_JOYPAD);
    struct retro_system_av_info system = {0};
    core->get_system_av_info(&system);
    self->rate = (int32_t)(system.timing.fps * 1000);
    self->aspect = system.geometry.aspect_ratio;

    self->ram =
        (rbk_ram){core->get_memory_data(RETRO_MEMORY_SYSTEM_RAM), core->get_memory_size(RETRO_MEMORY_SYSTEM_RAM)};
    if (!self->ram.bytes || self->ram.size == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the core doesn't show this game's RAM; try another core",
                        core_name);
    return RBK_OK;
}

rbk_status rbk_emulator_open(const rbk_emulator_config *config, rbk_emulator **emulator, rbk_error *error) {
    rbk_emulator *self = running = calloc(1, sizeof *self);
    if (!self)
        return rbk_fail_memory(error);
    self->config = *config;

    rbk_status status = start_core(self, error);
    if (status == RBK_OK)
        status = load_rom(self, error);
    if (status == RBK_OK)
        *emulator = self;
    else
        rbk_emulator_close(self);
    return status;
}

void rbk_emulator_close(rbk_emulator *emulator) {
    if (!emulator)
        return;
    running = emulator;
    if (emulator->has_game)
        emulator->core.unload_game();
    if (emulator->initialised)
        emulator->core.deinit();
    rbk_private_library_close(emulator->library);
    running = NULL;

    rbk_core_options_free(&emulator->options);
    rbk_buffer_free(&emulator->pixels);
    free(emulator);
}

void rbk_emulator_run(rbk_emulator *emulator, const rbk_pad pads[RBK_PADS]) {
    running = emulator;
    memcpy(emulator->pads, pads, sizeof emulator->pads);
    emulator->core.run();
    emulator->frame_is_current = true;
}

rbk_ram rbk_emulator_ram(const rbk_emulator *emulator) {
    return emulator->ram;
}

int32_t rbk_emulator_rate(const rbk_emulator *emulator) {
    return emulator->rate;
}

rbk_status rbk_emulator_save(rbk_emulator *emulator, rbk_buffer *saved, rbk_error *error) {
    running = emulator;
    size_t size = emulator->core.serialize_size(); /* it changes as the game runs */
    void *state = rbk_buffer_grow(saved, size);
    if (!state)
        return rbk_fail_memory(error);
    memset(state, 0, size);
    if (size == 0 || !emulator->core.serialize(state, size))
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the core cannot save its state; try another core",
                        emulator->config.core.name);
    return RBK_OK;
}

rbk_status rbk_emulator_load(rbk_emulator *emulator, rbk_bytes saved, rbk_error *error) {
    running = emulator;
    emulator->frame_is_current = false;
    if (!emulator->core.unserialize(saved.data, saved.size))
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the core refused a saved state", emulator->config.core.name);
    return RBK_OK;
}

static uint32_t widen(uint32_t bits, int shift, int width) {
    uint32_t most = (1U << width) - 1;
    return (bits >> shift & most) * 255 / most;
}

static uint32_t colour_at(enum retro_pixel_format format, const uint8_t *row, size_t x) {
    if (format == RETRO_PIXEL_FORMAT_XRGB8888) {
        uint32_t colour = 0;
        memcpy(&colour, row + x * sizeof colour, sizeof colour);
        return colour & 0xffffff;
    }
    uint16_t bits = 0;
    memcpy(&bits, row + x * sizeof bits, sizeof bits);
    int green = format == RETRO_PIXEL_FORMAT_RGB565 ? 6 : 5;
    return widen(bits, 5 + green, 5) << 16 | widen(bits, 5, green) << 8 | widen(bits, 0, 5);
}

static rbk_status convert_frame(rbk_emulator *self, rbk_drawing *drawing, rbk_error *error) {
    video_frame frame = self->frame;
    if (!frame.rows)
        return RBK_OK;
    rbk_buffer_cut(&self->pixels, 0);
    uint32_t *pixels = rbk_buffer_grow(&self->pixels, sizeof *pixels * frame.width * frame.height);
    if (!pixels)
        return rbk_fail_memory(error);

    for (size_t y = 0; y < frame.height; y++)
        for (size_t x = 0; x < frame.width; x++)
            pixels[y * frame.width + x] = colour_at(self->format, frame.rows + y * frame.pitch, x);
    drawing->width = (int32_t)frame.width;
    drawing->height = (int32_t)frame.height;
    drawing->aspect = self->aspect;
    drawing->pixels = pixels;
    return RBK_OK;
}

static rbk_status convert_next_frame(rbk_emulator *self, rbk_buffer *saved, rbk_drawing *drawing, rbk_error *error) {
    RBK_TRY(rbk_emulator_save(self, saved, error));
    rbk_emulator_run(self, (rbk_pad[RBK_PADS]){0});
    RBK_TRY(convert_frame(self, drawing, error));
    return rbk_emulator_load(self, rbk_buffer_bytes(saved), error);
}

rbk_status rbk_emulator_picture(rbk_emulator *emulator, rbk_drawing *drawing, rbk_error *error) {
    if (emulator->frame_is_current)
        return convert_frame(emulator, drawing, error);
    rbk_buffer saved = {0};
    rbk_status status = convert_next_frame(emulator, &saved, drawing, error);
    rbk_buffer_free(&saved);
    return status;
}
