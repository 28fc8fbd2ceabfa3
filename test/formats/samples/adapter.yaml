description: a program with every kind of setting
family: classical
program: {variable: OPBENCH_SAMPLE, names: [sample], parts: [lib/search]}
version:
  arguments: [--version]
  patterns: {sample: '^Sample (\S+)'}
arguments: &usual ["{domain}", "{problem}", "--out={solution}", "{{seed}}", "${HOME}", "{extra}"]
environment: {SEED: "{seed}"}
options:
  extra: {type: json, default: [-v, 2], description: further arguments}
solutions: ["plan.*"]
exit_codes: {0: solved, 10: unsolvable}
messages: {'^  10: ': unsolvable}
metrics:
  share: {pattern: 'share: ([0-9.]+)', scale: 1.0e-3}
planners:
  quick: {claims: [complete], heuristics: [ff, add]}
  slow:
    arguments: [--limit, "{time_limit_s}", "{request}"]
    time_limit: {share: 0.9, less_s: 0.25, whole_seconds: true}
