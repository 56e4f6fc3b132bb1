executable('latency', 'latency.c', dependencies: [harness_dep, ai_dep], build_by_default: false)
