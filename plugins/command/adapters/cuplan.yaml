description: cuplan (github.com/openplan-labs/cuda-planning)
family: mapf
program: {variable: OPBENCH_PYTHON, names: [python3]}
inherit_environment: [PYTHONPATH, PYTHONUSERBASE, PYENV_VERSION, HOME, CUDA_PATH]
version:
  arguments: [./shims/run_cuplan.py, probe, "{request}"]
  patterns:
    python: '^version of python (\S+)'
    cuplan: '^version of cuplan (\S+)'
    numpy: '^version of numpy (\S+)'
    cupy: '^version of cupy (\S+)'
  claims: '^claims:(.*)'
  exit_codes: {3: not-installed, 4: skipped, 5: refused}
arguments: [./shims/run_cuplan.py, solve, "{request}"]
exit_codes: {6: memory}
# Each of OpenBLAS's threads would reserve address space, and cuplan uses none of them.
environment: {OPENBLAS_NUM_THREADS: 1}
options:
  backend: {default: cpu, description: cpu or cuda}
metrics:
  cost: '^cost (\S+)'
  solve_time_s: '^solve_time_s (\S+)'

planners:
  prioritized: {options: {horizon: {type: integer}}}
  pibt: {options: {max_timestep: {type: integer}}}
