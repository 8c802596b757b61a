// Ground that bodies carry: soil comes to rest in a bed, weighs on it, and slides off when it tips.
#pragma once

#include <memory>
#include <span>

#include "physics/collision/bed_shape.hpp"
#include "physics/earthmoving/bed_view.hpp"
#include "physics/earthmoving/loose_soil.hpp"
#include "physics/multibody/solver.hpp"
#include "physics/particles/surroundings.hpp"

namespace berm {

// A step calls these in the order given.
class Beds {
public:
    void mount(const BedShape&, BodyId, const Pose&, const Strata&, std::vector<Body>&) {}

    // Before the fluidized mass flows and particles settle on the terrain.
    void exchangeMass(std::span<const Body>, const Vec3&, LooseSoil&) {}
    void addRows(std::span<Body>, BodySolver&) {}
    void readForces(std::span<const Body>, const BodySolver&) {}
    void appendPlates(std::span<const Body>, std::vector<Plate>&) const {}

    // As Floor::touch, after the terrain has filled in its own contacts.
    void touch(const Particles&, std::size_t, std::span<FloorContact>) const {}
    void relaxSlopes() {}

    BedReading read(int, std::span<const Body>) const { return {}; }
    std::shared_ptr<const BedImage> image(int) const { return {}; }
    void addMass(Earth&) const {}
    void hash(Hasher&) const {}
};

}  // namespace berm
