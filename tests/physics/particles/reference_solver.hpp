// The particle step in plain scalar code, to check the fast one: every pair is tried, and impulses are kept in a map.
// It shares only the mathematics of one contact with the product.
#pragma once

#include <map>
#include <span>
#include <utility>

#include "physics/particles/scalar_math.hpp"
#include "physics/particles/solver.hpp"

namespace berm {

class ReferenceSolver {
public:
    // Gauss-Seidel depends on order, so the particles are first put in the order of these ids. The contacts are then
    // taken colour by colour, as the product does in a scene of one block.
    void step(Particles& particles, std::span<const std::uint32_t> order, const Surroundings& surroundings,
              const ParticleSettings& settings);

    std::size_t contactCount() const { return last_.size(); }

    // Of a particle's id, and another's or a surface's negative number.
    using Key = std::pair<std::int64_t, std::int64_t>;
    using Contacts = std::map<Key, std::pair<meso::scalar::Contact<float>, meso::scalar::Bond<float>>>;

private:
    Contacts last_;
};

}  // namespace berm
