# Writes the man page PAGE from what DRIVER prints as its help, so that the two cannot differ.
function(append_help)
  execute_process(COMMAND ${DRIVER} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  set(help "${help}" PARENT_SCOPE)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" help "${help}")
  file(APPEND ${PAGE} ".nf\n${help}.fi\n")
endfunction()

file(WRITE ${PAGE} ".TH OPBENCH 1 \"\" \"opbench ${VERSION}\"\n.SH NAME\nopbench \\- benchmark planners\n.SH DESCRIPTION\n")
append_help()
string(REGEX MATCH "Commands:(\n  [^\n]+)+" commands "${help}")
string(REGEX MATCHALL "\n  [a-z-]+" commands "${commands}")
file(APPEND ${PAGE} ".SH COMMANDS\n")
foreach(command IN LISTS commands)
  string(STRIP ${command} command)
  file(APPEND ${PAGE} ".SS ${command}\n")
  append_help(${command})
endforeach()
file(APPEND ${PAGE} [[
.SH EXIT STATUS
0 done; 1 a check failed; 2 bad usage or unreadable input; 3 the harness itself failed;
128 plus the signal when interrupted.
.SH ENVIRONMENT
.TP
OPBENCH_PLUGIN_PATH
Folders with plugins and adapter files, apart by colons.
.TP
NO_COLOR
If set, output has no colour.
.TP
TMPDIR
Where runs get their folders.
.SH SEE ALSO
The manual, in share/doc/opbench.
]])
