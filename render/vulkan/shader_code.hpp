// The shaders, compiled with the program and built into it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace berm::render {

// The SPIR-V of a file in shaders/. Throws std::logic_error if there is none of that name.
std::span<const std::uint32_t> shaderCode(std::string_view name);

}  // namespace berm::render
