/* Matching pennies as a child process: the whole protocol for a game of turns, with msgpack-c and nothing of Runback's.
 * Each side shows heads or tails. The first scores if they match, and the second if they don't. */
#include <msgpack.h>

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { TURNS = 101, BLOCK = 4096 };

static struct { int turn, last[2], score[2]; } game;

static msgpack_packer out;

static int write_output(void *file, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size ? 0 : -1;
}

/* Returns the packer, for a key's value. */
static msgpack_packer *text(const char *word) {
    msgpack_pack_str_with_body(&out, word, strlen(word));
    return &out;
}

static void named(const char *name, const char *key, int value) {
    msgpack_pack_map(&out, 2);
    text("name"), text(name);
    msgpack_pack_int(text(key), value);
}

static void hello(void) {
    msgpack_pack_map(&out, 8);
    msgpack_pack_int(text("protocol"), 1);
    text("name"), text("pennies");
    msgpack_pack_int(text("revision"), 1);
    msgpack_pack_int(text("frame_rate"), 1);
    msgpack_pack_true(text("turns"));

    msgpack_pack_array(text("fields"), 5);
    named("turn", "scale", 0);
    named("p1.last", "scale", 1000), named("p2.last", "scale", 1000);
    named("p1.score", "scale", 0), named("p2.score", "scale", 0);

    msgpack_pack_array(text("buttons"), 2);
    text("heads"), text("tails");

    msgpack_pack_array(text("actions"), 2);
    named("heads", "input", 1), named("tails", "input", 2);
}

static void fields(void) {
    const int values[] = {game.turn, game.last[0], game.last[1], game.score[0], game.score[1]};
    msgpack_pack_array(&out, 5);
    for (int i = 0; i < 5; i++)
        msgpack_pack_int(&out, values[i]);
}

/* An event's first two items. */
static void event(const char *kind, size_t items, int seat) {
    msgpack_pack_array(&out, items);
    msgpack_pack_int(text(kind), seat);
}

static void step(const msgpack_object *inputs) {
    if (game.turn == TURNS)
        game.turn = game.score[0] = game.score[1] = 0;
    for (int seat = 0; seat < 2; seat++)
        game.last[seat] = inputs[seat].via.u64 == 2;
    int winner = game.last[0] != game.last[1];
    game.score[winner]++;
    bool is_over = ++game.turn == TURNS;

    msgpack_pack_array(&out, 2);
    fields();
    msgpack_pack_array(&out, is_over ? 5 : 4);
    for (int seat = 0; seat < 2; seat++) {
        event("action", 4, seat);
        msgpack_pack_int(&out, game.last[seat]);
        msgpack_pack_int(&out, 0); /* the only context */
    }
    for (int seat = 0; seat < 2; seat++) {
        event("result", 5, seat);
        msgpack_pack_int(&out, game.last[seat]);
        msgpack_pack_int(text(seat == winner ? "hit" : "missed"), seat == winner);
    }
    if (is_over) {
        event("match_end", 3, game.score[1] > game.score[0]);
        text("time");
    }
}

static bool is(const msgpack_object *word, const char *name) {
    return word->via.str.size == strlen(name) && memcmp(word->via.str.ptr, name, strlen(name)) == 0;
}

static void answer(const msgpack_object *call) {
    msgpack_pack_array(&out, 2);
    msgpack_pack_object(&out, call[0]);
    if (is(call, "step")) {
        step(call[1].via.array.ptr);
    } else if (is(call, "reset")) {
        memset(&game, 0, sizeof game);
        fields();
    } else {
        hello();
    }
    fflush(stdout);
}

int main(void) {
    msgpack_unpacker in;
    msgpack_unpacked call;
    msgpack_packer_init(&out, stdout, write_output);
    msgpack_unpacked_init(&call);
    if (!msgpack_unpacker_init(&in, BLOCK))
        return 1;
    /* Not fread, which would wait for a full block. */
    for (ssize_t size = 0;
         msgpack_unpacker_reserve_buffer(&in, BLOCK) && (size = read(0, msgpack_unpacker_buffer(&in), BLOCK)) > 0;) {
        msgpack_unpacker_buffer_consumed(&in, (size_t)size);
        while (msgpack_unpacker_next(&in, &call) == MSGPACK_UNPACK_SUCCESS)
            answer(call.data.via.array.ptr);
    }
    msgpack_unpacked_destroy(&call);
    msgpack_unpacker_destroy(&in);
    return 0;
}
