#include "render/vulkan/shader_code.hpp"

#include <stdexcept>
#include <string>

namespace berm::render {

std::span<const std::uint32_t> shaderCode(std::string_view name) {
#include "shader_table.inc"
    throw std::logic_error("there is no shader " + std::string(name));
}

}  // namespace berm::render
