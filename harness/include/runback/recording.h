/* Recordings: sessions on disk or in memory, streamed in both directions. docs/reference/format.md has the bytes. */
#ifndef RUNBACK_RECORDING_H
#define RUNBACK_RECORDING_H

#include <runback/session.h>

RBK_BEGIN

enum { RBK_FORMAT_VERSION = 1 };

typedef struct rbk_side {
    const char *agent;   /* as typed, options included; NULL for a person */
    const char *release; /* the agent's version, or NULL */
    const char *player;  /* the name of whoever this side is or stands for, or NULL */
    rbk_bytes memory;    /* what the agent started from */
} rbk_side;

typedef struct rbk_header {
    const char *id; /* the writer draws it; copies of a recording share it */
    const char *game;
    int32_t revision;
    rbk_options settings;
    rbk_files files;
    rbk_game_info info; /* without the observation and the facts */
    uint64_t seed;
    bool own_loop; /* the game keeps its own loop, so only it can replay this */
    bool lean;     /* without states, predictions and thoughts */
    rbk_side sides[RBK_SIDES];
    rbk_options tags;
} rbk_header;

/* The header of a session with this configuration. It borrows from the game and the agents. */
RBK_API rbk_header rbk_header_of(const rbk_session_config *config);

/* How the recorded session began: its seed, and the level of each side whose agent is `cpu:level=N`. */
RBK_API rbk_instance_start rbk_header_start(const rbk_header *header);

/* Opens the recorded game with the recording's own data and settings. `offered` is a game besides the built-in ones,
 * or NULL. RBK_ERROR_VERSION means that neither is the recorded game at the recorded revision. */
RBK_API rbk_status rbk_header_open_game(const rbk_header *header, const rbk_game_api *offered, rbk_game **game,
                                        rbk_error *error);

/* The same for one recording after another. `*game` is NULL or what the last call left there. It is kept if it is an
 * array game with this header's rules, settings and data, and otherwise closed. It is NULL after a failure. */
RBK_API rbk_status rbk_header_reopen_game(const rbk_header *header, const rbk_game_api *offered, rbk_game **game,
                                          rbk_error *error);

/* The side of the recorded player: `wanted` unless that is RBK_NOBODY; else the person; else the only side with a
 * player's name; else the first. */
RBK_API int32_t rbk_header_player_side(const rbk_header *header, int32_t wanted);

/* The recordings that the paths name, folders searched, sorted by path. Of copies, the most whole is listed. */
RBK_API rbk_status rbk_recordings_find(rbk_names paths, rbk_arena *arena, rbk_names *files, rbk_error *error);

/* How a recording ended. */
typedef struct rbk_ending {
    bool complete;
    int32_t frames; /* that it holds */
    int32_t gaps;   /* places where `recover` found frames lost */
    uint64_t hash;  /* of the last frame, and so of them all */
    int64_t bytes;
    rbk_options answers; /* what the player said afterwards */
    char fault[1024];    /* if it isn't complete: where and why */
} rbk_ending;

typedef struct rbk_writer_config {
    const char *path;
    bool replace; /* an existing file is replaced once the new one is complete; otherwise it is an error */
    bool live;    /* write to disk after every second of play */
} rbk_writer_config;

typedef struct rbk_writer rbk_writer;

/* `start` is the state of frame 0. */
RBK_API rbk_status rbk_writer_open(const rbk_writer_config *config, const rbk_header *header, const int32_t *start,
                                   rbk_writer **writer, rbk_error *error);
/* Adds to `bytes` what rbk_writer_open would write to a file. The buffer must outlast the writer, and may be emptied
 * between calls. `config->path` is only the name by which errors call the recording. */
RBK_API rbk_status rbk_writer_open_memory(const rbk_writer_config *config, const rbk_header *header,
                                          const int32_t *start, rbk_buffer *bytes, rbk_writer **writer,
                                          rbk_error *error);
/* From now on the writer stores the instance's saved state every so often, if the game can save. The instance must
 * outlast the writer's last frame. With NULL it stores none. */
RBK_API void rbk_writer_keep_saves(rbk_writer *writer, rbk_instance *instance);
/* Adds the next frame. One with no state is refused: a lean file's frames have theirs after rbk_reader_simulate. */
RBK_API rbk_status rbk_writer_add(rbk_writer *writer, const rbk_frame *frame, rbk_error *error);
/* Writes out the frames added so far. */
RBK_API rbk_status rbk_writer_flush(rbk_writer *writer, rbk_error *error);
/* Completes the recording. `ending` may be NULL. */
RBK_API rbk_status rbk_writer_finish(rbk_writer *writer, rbk_options answers, rbk_ending *ending, rbk_error *error);
/* Without rbk_writer_finish, what was flushed stays as an incomplete recording. If it was to replace a file, that file
 * stays instead, and a live recording is left beside it. If no frame was flushed, no file is left. */
RBK_API void rbk_writer_close(rbk_writer *writer);

/* A frame as it was stored, with what can be checked about it. */
typedef struct rbk_stored_frame {
    rbk_frame frame;
    const int32_t *before; /* on the first frame of a chunk, the state of the frame before; else NULL */
    bool resumes;          /* this is the first frame, or the first after a gap: play on from `before` */
    uint64_t hash_before;
    uint64_t hash, hash_mask; /* the bits of this frame's hash that were stored; on most frames, none */
} rbk_stored_frame;

typedef struct rbk_reader rbk_reader;

RBK_API rbk_status rbk_reader_open(const char *path, rbk_reader **reader, rbk_error *error);
/* Reads `file.bytes`, which must stay as they are until the reader is closed. */
RBK_API rbk_status rbk_reader_open_memory(rbk_file file, rbk_reader **reader, rbk_error *error);
RBK_API void rbk_reader_close(rbk_reader *reader);
RBK_API const rbk_header *rbk_reader_header(const rbk_reader *reader);

/* Makes a lean recording give states too, by simulating them. Reading stops where they miss a stored hash. */
RBK_API void rbk_reader_simulate(rbk_reader *reader, const rbk_game *game);

/* The next frame, which is past any gap; or NULL when no more can be read, and then the ending says why. */
RBK_API const rbk_stored_frame *rbk_reader_next(rbk_reader *reader);

/* The frame with this number, or the first after it; or NULL. A part of the file that was read before is reached at
 * once. */
RBK_API const rbk_stored_frame *rbk_reader_seek(rbk_reader *reader, int32_t frame);

/* For a frame that has `before`: what an instance saved on the frame before it, for rbk_instance_load. Often empty. */
RBK_API rbk_bytes rbk_reader_saved(const rbk_reader *reader);

/* As far as the reader has got. */
RBK_API const rbk_ending *rbk_reader_ending(const rbk_reader *reader);

/* Bytes of a damaged file that were of no use, and the frames that went with them. */
typedef struct rbk_loss {
    int64_t first_byte, end_byte;
    int32_t first_frame, frames; /* `frames` is RBK_NOBODY if the end marker is lost too, so that nothing tells */
} rbk_loss;

typedef struct rbk_recovery {
    rbk_ending ending; /* of the new file, as read back; without the answers */
    rbk_buffer losses; /* of rbk_loss; the caller frees it */
    bool header_lost;  /* the end marker's copy stands in for it */
    bool unmangled;    /* a conversion of line endings was undone */
} rbk_recovery;

/* Writes every sound record of the file at `path` to a new recording, and reads that back. */
RBK_API rbk_status rbk_recording_recover(const char *path, const rbk_writer_config *output, rbk_recovery *recovery,
                                         rbk_error *error);
/* The same in memory. It replaces the contents of `bytes`, which may not hold the damaged recording itself. */
RBK_API rbk_status rbk_recording_recover_memory(rbk_file damaged, rbk_buffer *bytes, rbk_recovery *recovery,
                                                rbk_error *error);

RBK_END
#endif
