#!/bin/sh
# How 0.2.0 made the files here, in an empty folder. It is a record: never run it over them.
# ROOT is the checkout, and BUILD a build with the tests. Two files came from elsewhere:
#   playtest.zip   saved in Chromium by the page of
#                  runback play --blind adaptive random --matches 1 --set round_seconds=5 --seed 7 --html playtest.html
#   controls.ini   saved by the controls' own code, after swapping player 1's punch and kick
set -eu

mkdir -p data/fighters data/rivals data/profiles results shards history
sed 's/^health .*/health 90/' "$ROOT"/fixtures/fighters/ash.fgt >data/fighters/ash.fgt
cp "$ROOT"/fixtures/rivals/student.rival data/rivals/kept.rival
cp "$ROOT"/docs/examples/nes_game/spar.retro data/profiles
printf 'core nestopia\nwait 30\ntap start\nmark started\n' >data/start.steps
printf '[gate]\nbaseline = baseline.json\nvs = rival:kept\nset = round_seconds=8\nmax-seeds = 16\n' >runback.ini

short() { runback "$@" --set round_seconds=8 --data data; }
short record --p1 rival:kept --player Sam --p2 adaptive --matches 3 --tag kept=yes --save-p2 adaptive.mem \
    -o players/sam.rbk
short record --p1 persona:poker --player Zoë --p2 yomi:budget=100 --matches 2 --save-p2 yomi.mem -o players/zoe.rbk
short record --p1 persona:jumper --p2 adaptive:memory=adaptive.mem --lean -o lean.rbk
runback record --game brawl --set battle=skirmish --p1 random --p2 adaptive --max-frames 200 --lean -o brawl.rbk
runback record --game "$BUILD"/tests/engine.so --p1 cpu:level=2 --p2 adaptive --max-frames 3700 -o engine.rbk
runback record --game "exec:$BUILD/tests/pennies" --p1 random --p2 frequent -o child.rbk
runback record --game data/profiles/spar.retro --set rom="$BUILD"/tests/retro/spar.nes --p1 adaptive --p2 random \
    --max-frames 120 -o emulated.rbk
runback record --game "$BUILD"/tests/compat/rps-source.so --p1 random --player Kim --p2 frequent --matches 3 -o turns.rbk
short ghost players -o players.ghost --json >results/ghost.json
runback ghost turns.rbk --game "$BUILD"/tests/compat/rps-source.so -o turns.ghost

runback gate players --data data --ai adaptive --accept --json >results/accept.json
runback gate players --data data --ai idle --json >results/gate.json || test $? = 1
short gate --config /dev/null --ai random --vs idle --band 35,65 --max-seeds 16 --json >results/band.json || test $? = 1
short replay players --ai random --seeds 2 --json >results/replay.json
runback predict players --ai frequent --json >results/predict.json
runback compare --recorded players --json >results/recorded.json
rm -r runback-gate

for part in 1 2; do
    short compare adaptive random --seeds 4 --shard $part/2 --json >shards/compare-$part.json
    runback gate --data data --ai idle --shard $part/2 --json >shards/gate-$part.json
done
runback report shards/compare-?.json --json >results/compare.json
runback report shards/gate-?.json --json >shards/gate-merged.json || test $? = 1
rm -r runback-gate

short compare adaptive --vs persona:rushdown --seeds 8 --tag v1 --json >history/1.json
short compare idle --vs persona:rushdown --seeds 8 --tag v2 --json >history/2.json
runback report history/?.json --trend --json >results/trend.json
