/* Reads a Slippi file's event stream. Numbers are big-endian, and an event's offsets count from its command byte. */
#include "import/slippi.h"

#include <stdio.h>
#include <string.h>

enum { SIZES = 0x35, GAME_START = 0x36, CONTROLS = 0x37, BODY = 0x38, COMMAND_COUNT = 256 };
enum { PLAYER_TYPE = 0x66, PLAYER_STRIDE = 0x24, HUMAN = 0, NO_PLAYER = 3 };
enum { FRAME = 0x1, PORT = 0x5, FOLLOWER = 0x6, STICK_X = 0x19, STICK_Y = 0x1D, BUTTONS = 0x2D };
enum { CHARACTER = 0x7, STATE = 0x8, POSITION_X = 0xA, POSITION_Y = 0xE };
enum { MAGIC_SIZE = 11, STREAM_START = MAGIC_SIZE + 4 };
enum { MAX_FRAMES = 1 << 20 }; /* nearly five hours */

static const char magic[] = "{U\003raw[$U#l";

typedef struct stream {
    const uint8_t *bytes;
    size_t at, end;
    size_t sizes[COMMAND_COUNT]; /* with the command byte; 0 for a command that the file doesn't declare */
} stream;

static uint16_t read_u16(const uint8_t *at) {
    return (uint16_t)(at[0] << 8 | at[1]);
}

static uint32_t read_u32(const uint8_t *at) {
    return (uint32_t)read_u16(at) << 16 | read_u16(at + 2);
}

static float read_float(const uint8_t *at) {
    uint32_t bits = read_u32(at);
    float real = 0;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static rbk_status fail_early_end(rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_FORMAT, "it ends before its game starts; fetch the file again");
}

/* Once this has passed, every field that is read lies inside its event. */
static rbk_status read_sizes(stream *in, rbk_error *error) {
    const uint8_t *event = in->bytes + in->at;
    if (in->end - in->at < 2 || in->end - in->at <= event[1])
        return fail_early_end(error);
    for (size_t i = 2; event[0] == SIZES && i + 2 <= event[1]; i += 3)
        in->sizes[event[i]] = (size_t)read_u16(event + i + 1) + 1;
    if (in->sizes[GAME_START] <= PLAYER_TYPE + (RBK_SLIPPI_PORTS - 1) * PLAYER_STRIDE ||
        in->sizes[CONTROLS] < BUTTONS + sizeof(uint32_t) || in->sizes[BODY] < POSITION_Y + sizeof(float))
        return rbk_fail(error, RBK_ERROR_FORMAT, "its list of event sizes is damaged; fetch the file again");
    in->at += (size_t)event[1] + 1;
    return RBK_OK;
}

static rbk_status read_start(stream *in, rbk_slippi *game, rbk_error *error) {
    const uint8_t *event = in->bytes + in->at;
    if (in->end - in->at < in->sizes[GAME_START])
        return fail_early_end(error);
    if (event[0] != GAME_START)
        return rbk_fail(error, RBK_ERROR_FORMAT, "its first event is not the start of a game; fetch the file again");
    for (int32_t i = 0; i < RBK_COUNT(game->version); i++)
        game->version[i] = event[1 + i];
    for (int32_t i = 0; i < RBK_SLIPPI_PORTS; i++) {
        uint8_t type = event[PLAYER_TYPE + i * PLAYER_STRIDE];
        if (type != NO_PLAYER)
            game->players[game->player_count++] = (rbk_slippi_player){i + 1, type == HUMAN};
    }
    in->at += in->sizes[GAME_START];
    return RBK_OK;
}

/* Returns what is wrong with the event, or NULL. */
static const char *read_sample(const stream *in, rbk_slippi *game) {
    const uint8_t *event = in->bytes + in->at;
    int32_t player = event[PORT] + 1 == game->players[1].port;
    if (event[FOLLOWER])
        return NULL;
    if (event[PORT] + 1 != game->players[player].port)
        return "an event is for a port where nobody plays";
    /* A file can't hold more frames than events, so a damaged number can't ask for much memory. */
    uint32_t index = read_u32(event + FRAME) - (uint32_t)RBK_SLIPPI_FIRST_FRAME;
    if (index > in->end / in->sizes[BODY])
        return "a frame's number is out of range";
    if (index >= MAX_FRAMES)
        return "the game is longer than the limit of 1048576 frames";
    while (!game->frames.failed && (uint32_t)RBK_LENGTH(game->frames, rbk_slippi_frame) <= index)
        rbk_buffer_add(&game->frames, &(rbk_slippi_frame){0}, sizeof(rbk_slippi_frame));
    if (game->frames.failed)
        return "memory ran out";
    rbk_slippi_sample *sample = &RBK_ITEMS(game->frames, rbk_slippi_frame)[index].players[player];
    if (event[0] == CONTROLS) {
        game->rolled_back += player == 0 && sample->has_controls;
        sample->has_controls = true;
        sample->stick_x = read_float(event + STICK_X);
        sample->stick_y = read_float(event + STICK_Y);
        sample->buttons = read_u32(event + BUTTONS);
    } else {
        sample->has_body = true;
        sample->character = event[CHARACTER];
        sample->state = read_u16(event + STATE);
        sample->x = read_float(event + POSITION_X);
        sample->y = read_float(event + POSITION_Y);
    }
    return NULL;
}

/* Returns why it stopped short, or NULL. */
static const char *read_frames(stream *in, rbk_slippi *game) {
    while (in->at < in->end) {
        uint8_t command = in->bytes[in->at];
        if (in->sizes[command] == 0)
            return "an event is of a kind that the file doesn't declare";
        if (in->sizes[command] > in->end - in->at)
            return "it is cut short in the middle of an event";
        const char *fault = command == CONTROLS || command == BODY ? read_sample(in, game) : NULL;
        if (fault)
            return fault;
        in->at += in->sizes[command];
    }
    return NULL;
}

rbk_status rbk_slippi_parse(rbk_file file, rbk_slippi *game, rbk_error *error) {
    size_t size = file.bytes.size;
    if (size < STREAM_START || memcmp(file.bytes.data, magic, MAGIC_SIZE) != 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: byte 0: this is not a Slippi file: it doesn't start as one does",
                        file.name);
    stream in = {.bytes = file.bytes.data, .at = STREAM_START, .end = size};
    size_t length = read_u32(in.bytes + MAGIC_SIZE);
    bool whole = length > 0 && length <= size - STREAM_START;
    if (whole)
        in.end = STREAM_START + length;
    game->bytes = (int64_t)size;
    game->hash = rbk_bytes_hash(file.bytes, 0);
    if (read_sizes(&in, error) != RBK_OK || read_start(&in, game, error) != RBK_OK)
        return rbk_error_at(error, "%s: byte %zu", file.name, in.at);
    if (game->player_count != RBK_SIDES)
        return rbk_fail(error, RBK_ERROR_LIMIT, "%s: skipped: only games of two players are read, and this has %d",
                        file.name, game->player_count);
    const char *fault = read_frames(&in, game);
    if (!fault && !whole)
        fault = length == 0 ? "it is unfinished" : "it is cut short";
    game->complete = !fault;
    if (fault)
        snprintf(game->fault, sizeof game->fault, "%.800s: byte %zu: %s; the %d frames before that were read",
                 file.name, in.at, fault, RBK_LENGTH(game->frames, rbk_slippi_frame));
    return rbk_buffer_check(&game->frames, error);
}

rbk_status rbk_slippi_read(const char *path, rbk_slippi *game, rbk_error *error) {
    rbk_buffer contents = {0};
    rbk_status status = rbk_file_read(path, &contents, error);
    if (status == RBK_OK)
        status = rbk_slippi_parse((rbk_file){path, rbk_buffer_bytes(&contents)}, game, error);
    rbk_buffer_free(&contents);
    return status;
}

bool rbk_slippi_named(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && rbk_word_is(ending, ".slp");
}

void rbk_slippi_free(rbk_slippi *game) {
    rbk_buffer_free(&game->frames);
}
