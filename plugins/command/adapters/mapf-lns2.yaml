description: MAPF-LNS2 (github.com/Jiaoyang-Li/MAPF-LNS2)
family: mapf
program: {variable: OPBENCH_MAPF_LNS2, names: [mapf-lns2, lns]}
version: {arguments: [--help], exit_codes: {1: ready}}
arguments: [-m, "{map}", -a, "{scen}", -k, "{agents}", -t, "{time_limit_s}", "--seed={seed}",
            "--outputPaths={solution}", "--maxIterations={max_iterations}",
            "--neighborSize={neighbor_size}", "{arguments}"]
options:
  max_iterations: {type: integer, default: 1000000000, description: 0 stops at the first solution}
  neighbor_size: {type: integer, default: 8, description: the agents replanned at a time}
  time_limit_s: {type: number, description: "its own limit, in place of the one that follows from the budget"}
  arguments: {type: json, default: [], description: a list of further arguments}
# It writes its answer only after its own limit, and starts that clock only once it has a distance
# table for each agent.
time_limit: {share: 0.9, less_s: 0.1, less_s_per_size: 1.5e-7, size: [agents, map]}
messages:
  '^Failed to find an initial solution': timeout
metrics:
  cost: '^LNS.*, solution cost = (\d+)'
  initial_cost: '^LNS.*initial solution cost = (\d+)'
  iterations: '^LNS.*, iterations = (\d+)'
  solve_time_s: '^LNS.*: runtime = ([^,]+),'

planners:
  lns:
    description: large-neighbourhood search
    claims: [anytime, nondeterministic]
