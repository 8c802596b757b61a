#pragma once

#include <cstdint>

namespace berm {

// Which tool's soil a particle or a parcel of fluidized mass is, packed into a particle's tag. 0 is nobody's.
struct Tag {
    static constexpr std::uint32_t kInWedge = 1U << 16U;
    static constexpr std::uint32_t kCarried = 1U << 17U;
    static constexpr std::uint32_t kOverTool = 1U << 18U;  // a plate lies between it and the ground
    static constexpr std::uint32_t kRole = kOverTool - 1;  // the tool and the aggregate

    static constexpr std::uint32_t of(int tool, std::uint32_t flags) { return (tool + 1U) | flags; }
    static constexpr int tool(std::uint32_t tag) { return static_cast<int>(tag & (kInWedge - 1)) - 1; }
};

}  // namespace berm
