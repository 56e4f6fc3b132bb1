executable('latency', 'latency.c', dependencies: [harness_dep, ai_dep], build_by_default: false)
# The studies compile their own copies. These are for the linter.
shared_module('late', 'players/late.c', c_args: '-DAGENT=adaptive_agent', dependencies: ai_dep, build_by_default: false)
shared_module('timed_core', 'timed_core.c', dependencies: dl, build_by_default: false)
