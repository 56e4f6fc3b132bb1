/* Reads a Slippi file's event stream. Numbers are big-endian, and an event's offsets count from its command byte. */
#include "import/slippi.h"

#include "platform/endings.h"

#include <stdio.h>
#include <string.h>

enum { SIZES = 0x35, GAME_START = 0x36, CONTROLS = 0x37, BODY = 0x38, FRAME_END = 0x3C, COMMAND_COUNT = 256 };
enum { PLAYER_TYPE = 0x66, PLAYER_STRIDE = 0x24, HUMAN = 0, NO_PLAYER = 3 };
enum { SEED = 0x13D, TAG = 0x161, TAG_SIZE = 0x10, CODE = 0x221, CODE_SIZE = 0xA };
enum { FRAME = 0x1, PORT = 0x5, FOLLOWER = 0x6, STICK_X = 0x19, STICK_Y = 0x1D, BUTTONS = 0x2D };
enum { CHARACTER = 0x7, STATE = 0x8, POSITION_X = 0xA, POSITION_Y = 0xE, STATE_AGE = 0x22 };
enum { FINAL_FRAME = 0x5 };
enum { MAGIC_SIZE = 11, STREAM_START = MAGIC_SIZE + 4 };
enum { MAX_FRAMES = 1 << 20 }; /* nearly five hours */

static const char magic[] = "{U\003raw[$U#l";

typedef struct stream {
    const uint8_t *bytes;
    size_t at, end;
    size_t sizes[COMMAND_COUNT]; /* with the command byte; 0 for a command that the file doesn't declare */
    uint32_t final_frames;       /* how many can no longer be rolled back, as far as the file has told */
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

/* A field of the event at hand. It is empty if the file's version came before the field. */
static rbk_bytes newer_field(const stream *in, size_t offset, size_t size) {
    const uint8_t *event = in->bytes + in->at;
    return offset + size <= in->sizes[event[0]] ? (rbk_bytes){event + offset, size} : (rbk_bytes){0};
}

/* The game's start spells a code's # in two bytes of Shift JIS, and the metadata in one. */
static uint64_t identity_of(rbk_bytes text) {
    const uint8_t *letters = text.data;
    uint64_t hash = 0;
    for (size_t i = 0; i < text.size && letters[i]; i++) {
        bool is_wide_sign = letters[i] == 0x81 && i + 1 < text.size && letters[i + 1] == 0x94;
        uint8_t letter = is_wide_sign ? '#' : letters[i];
        hash = rbk_bytes_hash((rbk_bytes){&letter, 1}, hash);
        i += is_wide_sign;
    }
    return hash;
}

/* Once this has passed, every field that all versions have lies inside its event. */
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

static void add_player(const stream *in, size_t index, uint8_t type, rbk_bytes after_events, rbk_slippi *game) {
    rbk_slippi_player *player = &game->players[game->player_count++];
    *player = (rbk_slippi_player){(int32_t)index + 1, type == HUMAN, 0};
    uint64_t code = identity_of(newer_field(in, CODE + index * CODE_SIZE, CODE_SIZE));
    uint64_t tag = identity_of(newer_field(in, TAG + index * TAG_SIZE, TAG_SIZE));
    const uint64_t facts[] = {index, type, code, tag}; /* without the metadata, which a cut copy lacks */
    game->start_hash = rbk_bytes_hash((rbk_bytes){facts, sizeof facts}, game->start_hash);

    if (!code)
        code = identity_of(rbk_slippi_metadata_code(after_events, player->port));
    player->identity = code ? code : tag;
}

static rbk_status read_start(stream *in, rbk_bytes after_events, rbk_slippi *game, rbk_error *error) {
    const uint8_t *event = in->bytes + in->at;
    if (in->end - in->at < in->sizes[GAME_START])
        return fail_early_end(error);
    if (event[0] != GAME_START)
        return rbk_fail(error, RBK_ERROR_FORMAT, "its first event is not the start of a game; fetch the file again");
    for (int32_t i = 0; i < RBK_COUNT(game->version); i++)
        game->version[i] = event[1 + i];

    rbk_bytes seed = newer_field(in, SEED, sizeof(uint32_t));
    game->start_hash = seed.data ? read_u32(seed.data) : 0;
    for (size_t i = 0; i < RBK_SLIPPI_PORTS; i++) {
        uint8_t type = event[PLAYER_TYPE + i * PLAYER_STRIDE];
        if (type != NO_PLAYER)
            add_player(in, i, type, after_events, game);
    }
    if (game->players[0].identity == game->players[1].identity) /* as in a file that was made anonymous */
        game->players[0].identity = game->players[1].identity = 0;
    in->at += in->sizes[GAME_START];
    return RBK_OK;
}

/* Returns what is wrong with the event, or NULL. */
static const char *read_sample(stream *in, rbk_slippi *game) {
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
        rbk_bytes age = newer_field(in, STATE_AGE, sizeof(float));
        sample->has_body = true;
        sample->state_age = age.data ? read_float(age.data) : 0;
        sample->character = event[CHARACTER];
        sample->state = read_u16(event + STATE);
        sample->x = read_float(event + POSITION_X);
        sample->y = read_float(event + POSITION_Y);
    }
    if (in->sizes[FRAME_END] < FINAL_FRAME + sizeof(uint32_t)) /* all that is known is that later ones are void */
        in->final_frames = index + 1;
    return NULL;
}

/* Reads whole events. Returns what is wrong with the one that it stopped at, or NULL. */
static const char *read_frames(stream *in, rbk_slippi *game) {
    while (in->at < in->end) {
        uint8_t command = in->bytes[in->at];
        if (in->sizes[command] == 0)
            return "an event is of a kind that the file doesn't declare";
        if (in->sizes[command] > in->end - in->at)
            return NULL;
        const char *fault = command == CONTROLS || command == BODY ? read_sample(in, game) : NULL;
        if (fault)
            return fault;
        rbk_bytes final = command == FRAME_END ? newer_field(in, FINAL_FRAME, sizeof(uint32_t)) : (rbk_bytes){0};
        if (final.data)
            in->final_frames = read_u32(final.data) - (uint32_t)RBK_SLIPPI_FIRST_FRAME + 1;
        in->at += in->sizes[command];
    }
    return NULL;
}

static rbk_status check_kind(rbk_file file, rbk_error *error) {
    if (file.bytes.size >= STREAM_START && memcmp(file.bytes.data, magic, MAGIC_SIZE) == 0)
        return RBK_OK;
    if (rbk_path_has_ending(file.name, ".slpz .slpp"))
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "%s: games packed by slpz or peppi are not read; turn it back into a .slp file", file.name);
    if (file.bytes.size == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the file is empty, so it is not a Slippi file", file.name);
    return rbk_fail(error, RBK_ERROR_FORMAT, "%s: byte 0: this is not a Slippi file: it doesn't start as one does",
                    file.name);
}

/* An online game's last few frames are guesses at the other player's inputs, which the rest would have put right. */
static void stop_short(const stream *in, const char *name, const char *cause, rbk_slippi *game) {
    if (game->rolled_back > 0 && in->final_frames < (uint32_t)RBK_LENGTH(game->frames, rbk_slippi_frame))
        rbk_buffer_cut(&game->frames, in->final_frames * sizeof(rbk_slippi_frame));
    snprintf(game->fault, sizeof game->fault, "%.800s: byte %zu: %s; the %d frames before that were read", name, in->at,
             cause, RBK_LENGTH(game->frames, rbk_slippi_frame));
}

rbk_status rbk_slippi_parse(rbk_file file, rbk_slippi *game, rbk_error *error) {
    RBK_TRY(check_kind(file, error));
    size_t size = file.bytes.size;
    stream in = {.bytes = file.bytes.data, .at = STREAM_START, .end = size};
    size_t length = read_u32(in.bytes + MAGIC_SIZE);
    bool whole = length > 0 && length <= size - STREAM_START;
    if (whole)
        in.end = STREAM_START + length;
    game->bytes = (int64_t)size;

    rbk_bytes after_events = {in.bytes + in.end, size - in.end};
    if (read_sizes(&in, error) != RBK_OK || read_start(&in, after_events, game, error) != RBK_OK)
        return rbk_error_at(error, "%s: byte %zu", file.name, in.at);
    if (game->player_count != RBK_SIDES)
        return rbk_fail(error, RBK_ERROR_VERSION, "%s: skipped: only games of two players are read, and this has %d",
                        file.name, game->player_count);

    const char *fault = read_frames(&in, game);
    if (!fault && length == 0)
        fault = "it is unfinished: the game is still being played, or Slippi stopped during it";
    else if (!fault && (!whole || in.at < in.end))
        fault = "it is cut short";
    game->complete = !fault;
    if (fault)
        stop_short(&in, file.name, fault, game);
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
    return rbk_path_has_ending(path, RBK_SLIPPI_ENDINGS);
}

void rbk_slippi_free(rbk_slippi *game) {
    rbk_buffer_free(&game->frames);
}
