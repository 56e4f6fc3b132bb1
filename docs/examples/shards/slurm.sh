#!/bin/sh
# usage: slurm.sh SHARDS FOLDER compare|gate ARGUMENT...
# Submits the shards as a Slurm array, and a job that merges them into FOLDER/report once all have ended. FOLDER must be
# on a shared file system. Put options such as the partition in SBATCH_* variables.
set -eu
shards=$1 folder=$2
shift 2
mkdir -p "$folder"
array=$(sbatch --parsable --array "1-$shards" --cpus-per-task 4 --requeue --output "$folder/shard-%a.log" \
    /dev/stdin "$shards" "$folder" "$@" <<'JOB'
#!/bin/sh
shard=$SLURM_ARRAY_TASK_ID shards=$1 folder=$2
shift 2
exec runback "$@" --jobs "$SLURM_CPUS_PER_TASK" --shard "$shard/$shards" --out "$folder/shard-$shard"
JOB
)
sbatch --dependency "afterany:${array%%;*}" --output "$folder/report.log" /dev/stdin "$folder" <<'JOB'
#!/bin/sh
exec runback report "$1"/shard-*/results.json --out "$1/report"
JOB
