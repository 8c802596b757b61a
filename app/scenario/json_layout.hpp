// Writes JSON for people to read and change.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace berm {

// A whole file. What fits on a line stays on one.
std::string layOutJson(const nlohmann::ordered_json& top);

}  // namespace berm
