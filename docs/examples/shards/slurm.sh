#!/bin/sh
# usage: slurm.sh SHARDS FOLDER compare|gate ARGUMENT...
# Submits the shards as a Slurm array, and a job that merges them into FOLDER/report once all have ended. FOLDER, this
# folder and runback must be on a shared file system. CPUS is the number of cores for each shard (default 1). Put
# options such as the partition in SBATCH_* variables; with SBATCH_WAIT=1 it waits, and exits as the merge does.
set -eu
shards=$1 folder=$2
shift 2
runback=$(command -v runback) || { echo "runback is not on the PATH." >&2 && exit 2; }
mkdir -p "$folder"
[ -e "$folder/command" ] || printf '%s\n' "$shards" "$@" >"$folder/command"
printf '%s\n' "$shards" "$@" | cmp -s - "$folder/command" || { echo "$folder holds another run." >&2 && exit 2; }
rm -f "$folder"/shard-*/results.json # or an earlier run's would stand in for a shard that fails
rm -f "$folder/report/results.json" "$folder/report/summary.md" "$folder/report/index.html"
logs=$(printf '%s' "$folder" | sed 's/%/%%/g') # Slurm reads these paths as patterns

array=$(unset SBATCH_WAIT && sbatch --parsable --job-name runback-shard --array "1-$shards" --requeue \
    --cpus-per-task "${CPUS:-1}" --output "$logs/shard-%a.log" /dev/stdin "$runback" "$shards" "$folder" "$@" <<'JOB'
#!/bin/sh
shard=$SLURM_ARRAY_TASK_ID runback=$1 shards=$2 folder=$3
shift 3
exec "$runback" "$@" --jobs "$SLURM_CPUS_PER_TASK" --shard "$shard/$shards" --out "$folder/shard-$shard"
JOB
)
sbatch --job-name runback-merge --dependency "afterany:${array%%;*}" --output "$logs/report.log" \
    /dev/stdin "$runback" "$folder" <<'JOB'
#!/bin/sh
exec "$1" report "$2"/shard-*/results.json --out "$2/report"
JOB
