description: github.com/Jiaoyang-Li/CBSH2-RTC, with the time of its distance tables
family: mapf
program: {variable: OPBENCH_PEER_CBSH2_RTC, names: [cbsh2-rtc]}
arguments: [-m, "{map}", -a, "{scen}", -k, "{agents}", -t, "{timeout_s}", -o, /dev/stdout,
            "--outputPaths={solution}"]
messages:
  ': Timeout,': timeout
metrics:
  search_time_s: ': [A-Za-z ]+,-?\d+,([^,]+),'
  expanded: ': [A-Za-z ]+,-?\d+,[^,]+,(\d+),'
  tables_time_s: ',([\d.e-]+),WDG\+'
planners:
  cbsh2-rtc:
