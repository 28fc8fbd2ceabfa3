description: github.com/Kei18/lacam3 for 10 s, with all its threads on one core
family: mapf
program: {variable: OPBENCH_PEER_LACAM3, names: [lacam3]}
arguments: [-m, "{map}", -i, "{scen}", -N, "{agents}", -s, "{seed}", -t, 10, -o, "{solution}"]
empty_when: '^solved=0'
planners:
  lacam3: {claims: [anytime, nondeterministic]}
