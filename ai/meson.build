sources = files(
  'adaptive/adaptive.c',
  'adaptive/explain.c',
  'adaptive/learning.c',
  'adaptive/prediction.c',
  'adaptive/saving.c',
  'adaptive/steps.c',
  'adaptive/tactics.c',
  'built_in_agents.c',
  'ghost/ghost.c',
  'ghost/library.c',
  'ghost/situation.c',
  'memory_file.c',
  'persona/behaviours.c',
  'persona/opportunities.c',
  'persona/persona.c',
  'persona/persona_file.c',
  'predictors/baselines.c',
  'predictors/mix/counts.c',
  'predictors/mix/mix.c',
  'predictors/mix/prior.c',
  'predictors/mix/recency.c',
  'predictors/mix/saving.c',
  'predictors/mix/views.c',
  'predictors/ngram.c',
  'rival/fighting.c',
  'rival/learning.c',
  'rival/rival.c',
  'rival/rival_file.c',
  'yomi/duel_policy.c',
  'yomi/guesser.c',
  'yomi/landing.c',
  'yomi/lookahead.c',
  'yomi/saving.c',
  'yomi/target.c',
  'yomi/yomi.c',
)

# Without the private headers: an AI gets nothing that a plugin doesn't.
ai = static_library('ai', sources, c_args: strict, dependencies: runback_dep, gnu_symbol_visibility: 'hidden')
ai_dep = declare_dependency(link_with: ai, include_directories: '.', dependencies: runback_dep)

# Each keeps a hidden copy of the library and the fixtures, so it plays the same under a later runback.
plugins = []
foreach name : ['adaptive', 'random', 'yomi', 'frequent', 'repeat', 'match']
  plugins += shared_module(name, 'plugin.c',
    name_prefix: '',
    c_args: [strict, '-DPLUGIN_AGENT=@0@_agent'.format(name)],
    link_args: '-Wl,--exclude-libs,ALL',
    dependencies: ai_dep,
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: get_option('libdir') / 'runback',
  )
endforeach
