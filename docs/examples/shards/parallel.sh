#!/bin/sh
# usage: parallel.sh SHARDS FOLDER compare|gate ARGUMENT...
# Plays the shards with GNU Parallel, then merges them into FOLDER/report. Run it again to redo only those that failed
# or never finished. Put options for Parallel, such as --jobs or --sshlogin, in the variable PARALLEL. Other machines must
# see this folder, FOLDER and runback at the same paths.
set -eu
shards=$1 folder=$2
shift 2
mkdir -p "$folder"
[ -e "$folder/command" ] || printf '%s\n' "$shards" "$@" >"$folder/command"
printf '%s\n' "$shards" "$@" | cmp -s - "$folder/command" || { echo "$folder holds another run." >&2 && exit 2; }
seq "$shards" | parallel --quote --joblog "$folder/jobs.log" --resume-failed --workdir "$PWD" \
    env PATH="$PATH" runback "$@" --jobs 1 --quiet --shard "{}/$shards" --out "$folder/shard-{}" ||
    echo "Some shards failed." >&2
exec runback report "$folder"/shard-*/results.json --out "$folder/report"
