/* Who is told what, and when. An action's target predicts it first, hears its category after the side's delay, and
 * learns which action it was along with its result. */
#include "session/session_private.h"

#include <runback/fixed.h>

#include <string.h>

/* With reaction=surprise the reveal follows the threat by this many frames for each bit of surprise (Hick's law). */
enum { FRAMES_PER_BIT = 4, NEVER = INT32_MAX };

static rbk_session_side *side_of(rbk_session *session, int32_t seat) {
    return &session->sides[rbk_seat_side(session->game->info, seat)];
}

static int32_t later(int32_t frame, int32_t frames) {
    return frame < NEVER - frames ? frame + frames : NEVER;
}

static rbk_status send_notice(rbk_session *session, int32_t seat, int32_t kind, const rbk_event *event,
                              rbk_error *error) {
    rbk_session_side *side = side_of(session, seat);
    if (!side->agent || !side->agent->api.notice)
        return RBK_OK;
    rbk_notice notice = {kind, seat, *event};
    if (kind == RBK_NOTICE_THREAT)
        notice.event.action = RBK_NOBODY;
    side->thoughts_stale = true;
    if (RBK_AGENT_CALL(&side->crash_context, side->agent->api.notice(side->self, &notice, error)) != RBK_OK)
        return rbk_session_agent_error(session, side, error);
    return RBK_OK;
}

/* Tells as much of the action as is due by this frame. */
static rbk_status send_due_notices(rbk_session *session, rbk_pending_notice *pending, int32_t frame, rbk_error *error) {
    if (pending->stage == RBK_PENDING_THREAT && frame >= pending->threat_due) {
        pending->stage = RBK_PENDING_REVEAL;
        RBK_TRY(send_notice(session, pending->event.target, RBK_NOTICE_THREAT, &pending->event, error));
    }
    if (pending->stage == RBK_PENDING_REVEAL && frame >= pending->reveal_due) {
        pending->stage = RBK_PENDING_NONE;
        RBK_TRY(send_notice(session, pending->event.target, RBK_NOTICE_REVEAL, &pending->event, error));
    }
    return RBK_OK;
}

/* `*chance` is left alone if the side doesn't predict. */
static rbk_status predict(rbk_session *session, const rbk_event *event, int32_t *chance, rbk_error *error) {
    const rbk_session_side *side = side_of(session, event->target);
    if (!side->agent || !side->agent->api.predict)
        return RBK_OK;
    const rbk_game_info *info = session->game->info;
    rbk_query query = {event->frame, event->target, event->actor, event->context};
    memset(session->weights, 0, (size_t)info->actions.count * sizeof *session->weights);
    if (RBK_AGENT_CALL(&side->crash_context, side->agent->api.predict(side->self, &query, session->weights, error)) !=
        RBK_OK)
        return rbk_session_agent_error(session, side, error);
    rbk_prediction prediction = rbk_prediction_score(info, session->weights, event);
    session->corrections[session->frame.prediction_count] =
        rbk_prediction_correction(info, session->weights, &prediction);
    session->predictions[session->frame.prediction_count++] = prediction;
    *chance = prediction.chance;
    return RBK_OK;
}

static rbk_status schedule_notices(rbk_session *session, const rbk_event *event, rbk_error *error) {
    int32_t chance = rbk_max(RBK_ONE / session->game->info->actions.count, 1);
    RBK_TRY(predict(session, event, &chance, error));
    int32_t threat_due = later(event->frame, side_of(session, event->target)->delay), reveal_due = NEVER;
    if (session->game->reaction == RBK_REACTION_SURPRISE)
        reveal_due = later(threat_due, (FRAMES_PER_BIT * rbk_surprise(chance) + RBK_ONE / 2) / RBK_ONE);
    session->pending_notices[event->actor] = (rbk_pending_notice){*event, RBK_PENDING_THREAT, threat_due, reveal_due};
    return RBK_OK;
}

static rbk_status notify_event(rbk_session *session, const rbk_event *event, rbk_error *error) {
    if (event->kind == RBK_EVENT_ACTION)
        return send_notice(session, event->actor, RBK_NOTICE_OWN_ACTION, event, error);
    if (event->kind == RBK_EVENT_RESULT) {
        RBK_TRY(send_due_notices(session, &session->pending_notices[event->actor], NEVER, error));
        RBK_TRY(send_notice(session, event->target, RBK_NOTICE_RESULT, event, error));
        return send_notice(session, event->actor, RBK_NOTICE_OWN_RESULT, event, error);
    }
    int32_t kind = event->kind == RBK_EVENT_ROUND_END ? RBK_NOTICE_ROUND_END : RBK_NOTICE_MATCH_END;
    RBK_TRY(send_notice(session, session->sides[0].first_seat, kind, event, error));
    return send_notice(session, session->sides[1].first_seat, kind, event, error);
}

static rbk_status send_all_due_notices(rbk_session *session, rbk_error *error) {
    int32_t next_due = NEVER;
    for (rbk_pending_notice *pending = session->pending_notices;
         pending < session->pending_notices + session->seat_count; pending++) {
        RBK_TRY(send_due_notices(session, pending, session->frame.number, error));
        if (pending->stage != RBK_PENDING_NONE)
            next_due =
                rbk_min(next_due, pending->stage == RBK_PENDING_THREAT ? pending->threat_due : pending->reveal_due);
    }
    session->progress->next_due = next_due;
    return RBK_OK;
}

rbk_status rbk_session_perceive(rbk_session *session, rbk_error *error) {
    const rbk_event *events = session->events.items, *end = events + session->events.count;
    /* An action that never had a result is revealed when its actor starts another. */
    for (const rbk_event *event = events; event < end; event++)
        if (event->kind == RBK_EVENT_ACTION) {
            RBK_TRY(send_due_notices(session, &session->pending_notices[event->actor], NEVER, error));
            RBK_TRY(schedule_notices(session, event, error));
        }
    for (const rbk_event *event = events; event < end; event++)
        RBK_TRY(notify_event(session, event, error));
    return send_all_due_notices(session, error);
}
