/* All of the library in one header. */
#ifndef RUNBACK_RUNBACK_H
#define RUNBACK_RUNBACK_H

#include <runback/actions.h>
#include <runback/agent.h>
#include <runback/data.h>
#include <runback/duel.h>
#include <runback/error.h>
#include <runback/fixed.h>
#include <runback/game.h>
#include <runback/log.h>
#include <runback/memory.h>
#include <runback/pack.h>
#include <runback/random.h>
#include <runback/recording.h>
#include <runback/script.h>
#include <runback/session.h>
#include <runback/text.h>
#include <runback/words.h>

#endif
