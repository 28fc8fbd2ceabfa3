description: github.com/Jiaoyang-Li/EECBS, with the time of its distance tables
family: mapf
program: {variable: OPBENCH_EECBS, names: [eecbs]}
arguments: [-m, "{map}", -a, "{scen}", -k, "{agents}", -t, "{timeout_s}", -o, /dev/stdout,
            "--outputPaths={solution}", --suboptimality=1.2]
messages:
  ': Timeout,': timeout
metrics:
  search_time_s: ': [A-Za-z ]+,-?\d+,([^,]+),'
  expanded: ': [A-Za-z ]+,-?\d+,[^,]+,(\d+),'
  tables_time_s: ',([\d.e-]+),WDG\+'
planners:
  eecbs:
