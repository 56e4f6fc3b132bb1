/* Saving a session and going back to it. A checkpoint never leaves the process, so its layout is the machine's. */
#include "session/session_private.h"

#include <string.h>

enum { INSTANCE_PART = RBK_SIDES, PARTS }; /* after each side's snapshot */

rbk_status rbk_session_save_memory(const rbk_session *session, int32_t index, rbk_buffer *memory, rbk_error *error) {
    const rbk_session_side *side = &session->sides[index];
    if (!side->agent || !side->agent->api.save)
        return rbk_fail(error, RBK_ERROR_USAGE, "side %d has no memory to save: it has no agent with a `save`",
                        index + 1);
    if (RBK_AGENT_CALL(&side->crash_context, side->agent->api.save(side->self, RBK_SAVE_MEMORY, memory, error)) !=
        RBK_OK)
        return rbk_session_agent_error(session, side, error);
    return rbk_buffer_check(memory, error);
}

rbk_status rbk_session_checkpoint(const rbk_session *session, rbk_buffer *checkpoint, rbk_error *error) {
    size_t sizes[PARTS] = {0};
    rbk_buffer_cut(checkpoint, 0);
    rbk_buffer_add(checkpoint, session->progress, session->progress_size);
    for (int32_t i = 0; i < RBK_SIDES; i++) {
        const rbk_session_side *side = &session->sides[i];
        size_t start = checkpoint->size;
        if (side->agent && side->agent->api.save &&
            RBK_AGENT_CALL(&side->crash_context,
                           side->agent->api.save(side->self, RBK_SAVE_SNAPSHOT, checkpoint, error)) != RBK_OK)
            return rbk_session_agent_error(session, side, error);
        sizes[i] = checkpoint->size - start;
    }

    size_t start = checkpoint->size;
    if (session->instance)
        RBK_TRY(rbk_instance_save(session->instance, checkpoint, error));
    sizes[INSTANCE_PART] = checkpoint->size - start;
    rbk_buffer_add(checkpoint, sizes, sizeof sizes);
    return rbk_buffer_check(checkpoint, error);
}

rbk_status rbk_session_rewind(rbk_session *session, rbk_bytes checkpoint, rbk_error *error) {
    size_t sizes[PARTS] = {0};
    const char *at = checkpoint.data;
    if (checkpoint.size >= sizeof sizes)
        memcpy(sizes, at + checkpoint.size - sizeof sizes, sizeof sizes);
    if (checkpoint.size != session->progress_size + sizes[0] + sizes[1] + sizes[INSTANCE_PART] + sizeof sizes)
        return rbk_fail(error, RBK_ERROR_USAGE, "the checkpoint was not made by this session");
    memcpy(session->progress, at, session->progress_size);
    at += session->progress_size;
    for (int32_t i = 0; i < RBK_SIDES; at += sizes[i++]) {
        const rbk_session_side *side = &session->sides[i];
        if (side->agent && side->agent->api.load &&
            RBK_AGENT_CALL(&side->crash_context, side->agent->api.load(side->self, RBK_SAVE_SNAPSHOT,
                                                                       (rbk_bytes){at, sizes[i]}, error)) != RBK_OK)
            return rbk_session_agent_error(session, side, error);
    }
    if (session->instance)
        RBK_TRY(rbk_instance_load(session->instance, session->progress->frame, (rbk_bytes){at, sizes[INSTANCE_PART]},
                                  error));

    session->frame.number = session->progress->frame;
    session->frame.state = rbk_session_state(session, 0);
    session->frame.event_count = session->frame.prediction_count = 0;
    return RBK_OK;
}
