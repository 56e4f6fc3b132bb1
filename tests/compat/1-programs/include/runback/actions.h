/* The actions that players took, from recordings or an action table, for an AI to learn from. */
#ifndef RUNBACK_ACTIONS_H
#define RUNBACK_ACTIONS_H

#include <runback/game.h>

RBK_BEGIN

/* One player's session. It lasts until the call that receives it returns. */
typedef struct rbk_action_list {
    const rbk_game_info *info; /* the file's own names */
    bool first_in_file;        /* otherwise the names are those of the list before */
    int32_t seat;              /* the player's */
    const rbk_event *events;   /* the actions that the seat started, and those aimed at it, in order */
    int32_t count;
} rbk_action_list;

typedef rbk_status rbk_action_handler(void *user, const rbk_action_list *list, rbk_error *error);

/* Calls `take` for each session of a table (.csv, .tsv or .txt); or, given a recording or a folder of them, for each
 * seat of the recorded player's side. A recording that is cut short gives what it has. */
RBK_API rbk_status rbk_actions_read(const char *path, rbk_action_handler *take, void *user, rbk_error *error);

RBK_END
#endif
