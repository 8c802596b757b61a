// A soil's "grains".
#pragma once

#include <memory>

#include "app/scenario/json_reader.hpp"
#include "physics/dem/stated_grains.hpp"

namespace berm {

std::shared_ptr<const StatedGrains> readStatedGrains(const JsonValue& value);

}  // namespace berm
