/* Recordings as flat arrays, for analysis and for imitation learning.
 *
 * Each call takes a reader that has given no frame yet, and adds rows to buffers that the caller frees whatever it
 * returns. A file that is cut or damaged gives the rows before the fault, so check rbk_reader_ending afterwards. */
#ifndef RUNBACK_DATASET_H
#define RUNBACK_DATASET_H

#include <runback/recording.h>

RBK_BEGIN

/* A row of int32_t for each frame from 1: its number, each seat's input, and the fields that those led to. A lean
 * recording needs rbk_reader_simulate first. */
RBK_API rbk_status rbk_dataset_frames(rbk_reader *reader, rbk_buffer *rows, rbk_error *error);

/* An action that a seat started, and how it ended. */
typedef struct rbk_action_row {
    int32_t frame, actor, target, context, category, action;
    int32_t result; /* RBK_RESULT_NONE if the recording doesn't hold one */
    int32_t damage;
} rbk_action_row;

/* Rows of rbk_action_row, in the order in which they started. */
RBK_API rbk_status rbk_dataset_actions(rbk_reader *reader, rbk_buffer *rows, rbk_error *error);

/* Rows of rbk_prediction. A lean recording has none. */
RBK_API rbk_status rbk_dataset_predictions(rbk_reader *reader, rbk_buffer *rows, rbk_error *error);

/* A moment at which a policy (runback/policy.h) in the player's seat would have decided. */
typedef struct rbk_decision_row {
    int32_t frame, seat;
    int32_t match; /* from 0 */
    /* Of the policy's table: the first of the game's own actions that the player pressed before the next decision; or,
     * with none, the nearest to what it held on `frame`. */
    int32_t action;
} rbk_decision_row;

/* Start from zeroes. Each buffer has a row for each decision. */
typedef struct rbk_decisions {
    rbk_buffer rows;         /* of rbk_decision_row */
    rbk_buffer observations; /* `feature_count` floats: what an environment would have given */
    rbk_buffer inputs;       /* `frame_skip` of rbk_input, from `frame` on; 0 past the end of the match */
} rbk_decisions;

/* `game` comes from rbk_header_open_game. The rows stop at a gap, since what the player was told in it is lost. */
RBK_API rbk_status rbk_dataset_decisions(rbk_reader *reader, const rbk_game *game, int32_t side, int32_t frame_skip,
                                         rbk_decisions *decisions, rbk_error *error);

RBK_END
#endif
