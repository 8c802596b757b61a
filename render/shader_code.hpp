// The shaders, compiled when the program was built.
#pragma once

#include <cstdint>
#include <span>

namespace berm::render {

using Spirv = std::span<const std::uint32_t>;

struct ShaderCode {
    Spirv meshVertex, groundVertex, casterVertex, clodVertex, skyVertex;
    Spirv groundFragment, solidFragment, clodFragment, skyFragment, overlayFragment;
};

ShaderCode shaderCode();

}  // namespace berm::render
