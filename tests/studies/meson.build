executable('latency', 'latency.c', dependencies: [harness_dep, ai_dep], build_by_default: false)
# The study compiles its own copies. This one is for the linter.
shared_module('late', 'players/late.c', c_args: '-DAGENT=adaptive_agent', dependencies: ai_dep, build_by_default: false)
