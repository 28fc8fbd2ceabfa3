#include "command.hpp"

OPBENCH_PLUGIN(OPBENCH_VERSION,
               {{.name = "*",
                 .solve = opbench::command::solve,
                 .description = "any program",
                 .options = {{"command", OPBENCH_OPTION_JSON, nullptr,
                              "its arguments, with placeholders such as {solution}"},
                             {"environment", OPBENCH_OPTION_JSON, nullptr, "variables to set"},
                             {"solutions", OPBENCH_OPTION_JSON, nullptr,
                              "names or globs of its solution files, if not {solution}"},
                             {"exit_codes", OPBENCH_OPTION_JSON, nullptr,
                              "from an exit status to an outcome"},
                             {"metrics", OPBENCH_OPTION_JSON, nullptr,
                              "from a name to a regular expression on its output"},
                             {"*", OPBENCH_OPTION_JSON, nullptr,
                              "any other option fills the placeholder of its name"}},
                 .probe = opbench::command::probe}})
