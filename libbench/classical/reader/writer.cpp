#include <opbench/classical/task.hpp>

namespace opbench::classical {

std::string write_atom(const Task& task, const std::string& name, Arguments objects) {
  std::string text = '(' + name;
  for (const ObjectId object : objects) {
    text += ' ';
    text += task.object_names[object];
  }
  return text + ')';
}

void write_step(std::string& plan, const Task& task, std::uint32_t action, Arguments objects) {
  plan += write_atom(task, task.action_names[action], objects);
  plan += '\n';
}

}  // namespace opbench::classical
