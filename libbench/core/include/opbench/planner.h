/* The planner ABI: everything a plugin and opbench know about each other.
 *
 * A plugin is a shared object NAME.so that exports opbench_plugin_entry(). Each call to probe() or
 * solve() happens in a process of its own, so a plugin may keep global state and need not clean up.
 * Only what prepare() leaves in memory is passed on to solve().
 *
 * Growth: a struct with a `size` member only ever gains members at its end. Set `size` to the
 * struct's sizeof; a reader takes the members past it as zero. Any other change raises
 * OPBENCH_ABI_VERSION, and a plugin with another version is refused.
 *
 * Ownership never crosses this boundary. What the host passes lives until the call returns; what
 * the plugin passes to a host call is copied; what the entry point returns must live for ever.
 * Strings are UTF-8 and end in NUL. No exception may leave a plugin. */
#ifndef OPBENCH_PLANNER_H
#define OPBENCH_PLANNER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OPBENCH_ABI_VERSION 1

/* What a planner says of itself. Rows record these; reports check them against the evidence. */
enum {
  OPBENCH_CLAIM_OPTIMAL = 1,          /* its solutions have the lowest cost */
  OPBENCH_CLAIM_COMPLETE = 2,         /* given time, it finds a solution or proves there is none */
  OPBENCH_CLAIM_ANYTIME = 4,          /* it improves its solution until it is stopped */
  OPBENCH_CLAIM_NONDETERMINISTIC = 8, /* one seed can give different solutions */
  OPBENCH_CLAIM_GPU = 16 /* it uses a GPU, whose driver cannot start under an address-space limit */
};

/* Answers of probe(). All but READY should be explained through the host's explain(). */
enum {
  OPBENCH_READY = 0,
  OPBENCH_SKIPPED = 1,       /* it cannot run on this machine, for example without a GPU */
  OPBENCH_NOT_INSTALLED = 2, /* something it needs is missing */
  OPBENCH_REFUSED = 3        /* the configuration is wrong, so the suite is refused */
};

/* Answers of solve(). None of them makes a run solved: only a validated solution does. */
enum {
  OPBENCH_FINISHED = 0,     /* it ended, with or without a solution, or stopped when asked */
  OPBENCH_UNSOLVABLE = 1,   /* it claims to have proved that there is no solution */
  OPBENCH_FAILED = 2,       /* say why through explain() */
  OPBENCH_OUT_OF_TIME = 3,  /* a limit of its own, derived from the budget, ran out */
  OPBENCH_OUT_OF_MEMORY = 4 /* memory that the host cannot watch ran out */
};

/* The host refuses a suite that gives an option a value of another type. */
enum {
  OPBENCH_OPTION_TEXT = 0,
  OPBENCH_OPTION_INTEGER = 1,
  OPBENCH_OPTION_NUMBER = 2,
  OPBENCH_OPTION_BOOLEAN = 3, /* arrives as "true" or "false" */
  OPBENCH_OPTION_JSON = 4     /* any value; arrives as JSON text */
};

/* A list of pairs ends with one whose name is NULL. This struct never grows. */
typedef struct opbench_pair {
  const char* name;
  const char* value;
} opbench_pair;

typedef struct opbench_option {
  size_t size;
  const char* name; /* "*" accepts every option that is not listed */
  int32_t type;
  const char* default_value; /* NULL: the option is absent unless the suite sets it */
  const char* description;
} opbench_option;

typedef struct opbench_planner {
  size_t size;
  const char* name;   /* "*" accepts every name that is not listed */
  const char* family; /* NULL: any family */
  const char* description;
  uint32_t claims;
  const opbench_option* const* options; /* ends with NULL; may be NULL */
  const char* const* heuristics;        /* ends with NULL; may be NULL; the first is the default */
  const char* const* stages; /* the pipeline stages that it can run; ends with NULL; may be NULL */
} opbench_planner;

typedef struct opbench_configuration {
  size_t size;
  const char* family;
  const char* planner;
  const char* heuristic;          /* "" if the planner has none */
  const char* variant;            /* the suite's free label, or "" */
  const opbench_pair* options;    /* with the defaults filled in */
  const char* directory;          /* absolute; where a relative path in an option starts */
  const char* const* input_names; /* those that its requests will have; ends with NULL */
  const char* const* stages;      /* the pipeline in order, as NAME or NAME=VALUE; ends with NULL */
} opbench_configuration;

typedef struct opbench_request {
  size_t size;
  const opbench_configuration* configuration;
  const opbench_pair* inputs; /* the family's files, as absolute paths, and its parameters */
  uint64_t seed;
  double timeout_s;
  uint64_t memory_limit_mb; /* 0: none */
} opbench_request;

/* One step of loading what many problems share. The family decides the steps and their inputs, and
 * keeps the query out of them: for example "robot", and then "scene". */
typedef struct opbench_preparation {
  size_t size;
  const char* family;
  const char* step;
  const opbench_pair* inputs; /* those of this step and of the steps before it */
} opbench_preparation;

/* Calls into the host, from any thread, until the call that received them returns. */
typedef struct opbench_host {
  size_t size;
  /* Nonzero once the budget is spent. It reads a clock, at some 25 ns a call. */
  int32_t (*should_stop)(void);
  /* Seconds of the budget that are spent, on the suite's clock: wall time or CPU time. */
  double (*elapsed_s)(void);
  /* A solution in the family's format. Each one is validated, and the best counts. A solution
   * offered after the budget does not count. `claimed_cost` is NaN if there is no claim. */
  void (*offer)(const char* solution, size_t length, double claimed_cost);
  /* A number to keep in the row. The last value given for a name stands. */
  void (*metric)(const char* name, double value);
  /* The reason for the answer that is about to be returned. */
  void (*explain)(const char* reason);
  /* From probe(): the version of something that the planner depends on, for every row. */
  void (*version)(const char* name, const char* version);
  /* From probe(): this configuration's claims, in place of the planner's. */
  void (*claim)(uint32_t claims);
  /* From probe(): the absolute path of each file of the program that does the work. Rows hold
   * one hash of them all. */
  void (*program)(const char* path);
  /* Like offer(), for text that may be unfinished, such as a file that a program is still writing.
   * It counts if the validator accepts it, and is otherwise ignored. */
  void (*offer_draft)(const char* solution, size_t length, double claimed_cost);

  /* From probe(): the host may load the shared libraries that the plugin links once, in the process
   * that its runs are forked from. None may start a thread, open a file or draw a seed as it loads.
   */
  void (*preload_libraries)(void);
} opbench_host;

typedef struct opbench_plugin {
  uint32_t abi_version; /* OPBENCH_ABI_VERSION; first, so that every host can read it */
  size_t size;
  const char* version;
  const opbench_planner* const* planners; /* ends with NULL */
  /* Runs under the request's limits, in an empty directory. */
  int32_t (*solve)(const opbench_request* request, const opbench_host* host);
  /* Can this configuration run here? NULL means always. */
  int32_t (*probe)(const opbench_configuration* configuration, const opbench_host* host);
  /* Loads into memory what solve() will need, outside the budget. It is called once for each step,
   * and all the runs that share the step's inputs are then forked from the result. No thread,
   * process, GPU context or file outlives the call, and no solution or metric of it is kept. It
   * answers as solve() does. A family may have no steps, so solve() must also work without it. It
   * implies preload_libraries(). May be NULL. */
  int32_t (*prepare)(const opbench_preparation* preparation, const opbench_host* host);
} opbench_plugin;

__attribute__((visibility("default"))) const opbench_plugin* opbench_plugin_entry(void);

#ifdef __cplusplus
}
#endif

#endif
