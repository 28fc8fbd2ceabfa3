description: The first solution of github.com/Kei18/lacam0, on one thread
family: mapf
program: {variable: OPBENCH_PEER_LACAM0, names: [lacam0]}
arguments: [-m, "{map}", -i, "{scen}", -N, "{agents}", -s, "{seed}", -t, "{time_limit_s}", -v, 1,
            -o, "{solution}", --no_dist_table_init]
time_limit: {share: 0.1, whole_seconds: true}  # after solving, it checks and writes for longer
empty_when: '^solved=0'
metrics:
  whole_ms: '(?:comp_time_ms|^solved): (\d+)'
planners:
  lacam0:
