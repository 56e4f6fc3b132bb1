/* Its memory is its predictor's: what it knows of the player. Guessing games are quick to learn again. */
#include "yomi/yomi.h"

#include "built_in_agents.h"

static size_t plain_size(const yomi *self) {
    return offsetof(yomi, seats) - offsetof(yomi, random) + (size_t)self->seat_count * sizeof *self->seats;
}

rbk_status yomi_save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    const yomi *self = agent;
    if (kind == RBK_SAVE_SNAPSHOT)
        rbk_buffer_add(out, (const char *)self + offsetof(yomi, random), plain_size(self));
    return adaptive_agent.save(self->predictor, kind, out, error);
}

rbk_status yomi_load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    yomi *self = agent;
    size_t own = kind == RBK_SAVE_SNAPSHOT ? plain_size(self) : 0;
    if (bytes.size < own)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the snapshot is cut short");
    memcpy((char *)self + offsetof(yomi, random), bytes.data, own);
    return adaptive_agent.load(self->predictor, kind, (rbk_bytes){(const char *)bytes.data + own, bytes.size - own},
                               error);
}
