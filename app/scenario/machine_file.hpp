#pragma once

#include <filesystem>
#include <memory>

#include "physics/machine/machine_model.hpp"

namespace berm {

// Reads a machine file, as docs/engineer/machine-file.md describes it.
// Throws an InputError for one that is not a working machine.
std::shared_ptr<const MachineModel> readMachineFile(const std::filesystem::path& file);

}  // namespace berm
