#include "render/shader_code.hpp"

namespace berm::render {
namespace {

constexpr std::uint32_t kMeshVertex[] = {
#include "mesh.vert.inc"
};
constexpr std::uint32_t kGroundVertex[] = {
#include "ground.vert.inc"
};
constexpr std::uint32_t kCasterVertex[] = {
#include "caster.vert.inc"
};
constexpr std::uint32_t kClodVertex[] = {
#include "clod.vert.inc"
};
constexpr std::uint32_t kSkyVertex[] = {
#include "sky.vert.inc"
};
constexpr std::uint32_t kGroundFragment[] = {
#include "ground.frag.inc"
};
constexpr std::uint32_t kSolidFragment[] = {
#include "solid.frag.inc"
};
constexpr std::uint32_t kClodFragment[] = {
#include "clod.frag.inc"
};
constexpr std::uint32_t kSkyFragment[] = {
#include "sky.frag.inc"
};
constexpr std::uint32_t kOverlayFragment[] = {
#include "overlay.frag.inc"
};

}  // namespace

ShaderCode shaderCode() {
    return {kMeshVertex,     kGroundVertex,  kCasterVertex, kClodVertex,  kSkyVertex,
            kGroundFragment, kSolidFragment, kClodFragment, kSkyFragment, kOverlayFragment};
}

}  // namespace berm::render
