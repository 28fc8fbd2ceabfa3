#pragma once

#include <opbench/motion/task.hpp>
#include <opbench/validator.hpp>

namespace opbench::motion {

std::unique_ptr<Validator> make_validator(Task task);

}  // namespace opbench::motion
