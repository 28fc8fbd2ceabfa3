description: Fast Downward (github.com/aibasel/downward)
family: classical
program:
  variable: OPBENCH_FAST_DOWNWARD
  names: [fast-downward.py, fast-downward]
  parts: [builds/release/bin/downward]
version:
  arguments: [--version]
  patterns:
    fast-downward: '^Fast Downward (\S+)'
    fast-downward-revision: '^git revision[^:]*: (\S+)'
arguments: [--alias, "{planner}", "{domain}", "{problem}"]
solutions: [sas_plan, sas_plan.*]
finished_when: '^; cost = (\d+)'
exit_codes:
  0: solved
  # 1 to 3: a plan was found before the limit. The plan counts, and the limit goes into the note.
  1: memory
  2: timeout
  3: timeout
  10: unsolvable
  11: unsolvable
  12: unsolved
  20: memory
  21: timeout
  22: memory
  23: timeout
  24: timeout
  30: error   # the translator failed
  31: error   # the translator cannot read the task
  32: error   # the search failed
  33: error   # the search cannot read its input or options
  34: error   # the search does not support the task
  35: error   # the driver failed
  36: error   # the driver cannot read its arguments
  37: error   # the driver does not support them on this system
messages:
  # An exception in the driver also exits with 1, which would mean a plan and a memory limit.
  '^MemoryError': memory
  '^Traceback': error
metrics:
  expanded: '\] Expanded (\d+) state'
  generated: '\] Generated (\d+) state'
  evaluated: '\] Evaluated (\d+) state'
  search_time_s: '\] Search time: (\S+)s'
  total_time_s: '\] Total time: (\S+)s'
  search_peak_kb: '^Peak memory: (\d+) KB'
  translator_time_s: '^Done! \[\S+ CPU, (\S+)s wall-clock'
  translator_peak_kb: '^Translator peak memory: (\d+) KB'
  operators: '^Translator operators: (\d+)'

planners:
  search:
    description: any search string
    arguments: ["{domain}", "{problem}", --search, "{search}"]
    options:
      search: {description: "for example astar(lmcut())"}
  lama-first: {description: the first solution of LAMA}
  lama: {claims: [anytime]}
  seq-sat-lama-2011: {claims: [anytime]}
  seq-sat-fd-autotune-1: {claims: [anytime]}
  seq-sat-fd-autotune-2: {claims: [anytime]}
  seq-opt-lmcut: {claims: [optimal, complete]}
  seq-opt-bjolp: {claims: [optimal, complete]}

  # Portfolios share out a time limit among their searches.
  seq-opt-fdss-1: &optimal-portfolio
    claims: [optimal]
    arguments: &portfolio [--overall-time-limit, "{time_limit_s}", --alias, "{planner}", "{domain}", "{problem}"]
    time_limit: {whole_seconds: true}
  seq-opt-fdss-2: *optimal-portfolio
  seq-opt-merge-and-shrink: *optimal-portfolio
  seq-sat-fdss-1: &anytime-portfolio
    claims: [anytime]
    arguments: *portfolio
    time_limit: {whole_seconds: true}
  seq-sat-fdss-2: *anytime-portfolio
  seq-sat-fdss-2014: *anytime-portfolio
  seq-sat-fdss-2018: *anytime-portfolio
  seq-sat-fdss-2023: *anytime-portfolio
