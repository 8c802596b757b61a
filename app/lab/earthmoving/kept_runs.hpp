// Finished runs on grains or the continuum, one to a file, since each takes minutes and the real-time model a second.
#pragma once

#include <filesystem>
#include <optional>

#include "app/lab/earthmoving/earthmoving_tests.hpp"

namespace berm::lab {

// Nothing if the folder has none of this test, soil and grain. Throws an InputError if the file is damaged, or was made
// with other values under the same names.
std::optional<Earthmoved> keptRun(const std::filesystem::path& folder, const EarthmovingTest& test, const Model& model);

// Throws an InputError if keepRun() could not write there.
void requireRoomToKeep(const std::filesystem::path& folder, const EarthmovingTest& test, const Model& model);

// Rounds the run to the digits that are kept, so that it gives the same figures when it is read back.
void keepRun(const std::filesystem::path& folder, const EarthmovingTest& test, const Model& model, Earthmoved& run);

}  // namespace berm::lab
