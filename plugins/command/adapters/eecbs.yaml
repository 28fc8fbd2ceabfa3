description: EECBS (github.com/Jiaoyang-Li/EECBS)
family: mapf
program: {variable: OPBENCH_EECBS, names: [eecbs]}
version: {arguments: [--help], exit_codes: {1: ready}}
arguments: [-m, "{map}", -a, "{scen}", -k, "{agents}", -t, "{timeout_s}",
            "--outputPaths={solution}", "--suboptimality={suboptimality}", "{arguments}"]
options:
  suboptimality: {type: number, default: 1.2, description: the bound on the cost over the optimum}
  arguments: {type: json, default: [], description: a list of further arguments}
# It exits 0 whatever happens, and prints one line: result,cost,seconds,high-level nodes,low-level nodes,bound,...
messages:
  ': Timeout,': timeout
  ': No solutions,': unsolvable
metrics:
  cost: ': Succeed,(\d+),'
  solve_time_s: ': [A-Za-z ]+,-?\d+,([^,]+),'
  expanded: ': [A-Za-z ]+,-?\d+,[^,]+,(\d+),'
  lower_bound: ': [A-Za-z ]+,-?\d+,[^,]+,\d+,\d+,(\d+),'

planners:
  eecbs: {description: bounded-suboptimal conflict-based search}
