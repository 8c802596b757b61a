// A small world of particles for the tests.
#pragma once

#include <optional>
#include <vector>

#include "physics/particles/solver.hpp"

namespace berm {

// The plane z = 0.
class PlaneFloor final : public Floor {
public:
    void touch(const Particles& particles, std::size_t first, std::span<FloorContact> contacts) const override;
};

struct Scene {
    static constexpr double kDensity = 2000;  // kg/m^3

    // Returns the particle's id.
    std::uint32_t add(const Vec3& position, double radius, const Vec3& velocity = Vec3(0));

    // A loose lattice from the corner `low`, with radii from half of `radius` to all of it.
    void addLattice(const Vec3& low, const glm::ivec3& counts, double radius, const Vec3& velocity = Vec3(0));

    // Steps the particles, and moves the plates by their velocities.
    void run(int steps, int threads = 1);
    void step(Workers& workers);
    void movePlates();

    // Sets the plates moving as one body, which turns about `pivot`.
    void drive(const Vec3& pivot, const Vec3& velocity, const Vec3& spin);

    Surroundings surroundings() const;
    std::size_t indexOf(std::uint32_t id) const;
    Vec3 position(std::uint32_t id) const { return particles.position(indexOf(id)); }
    Vec3 velocity(std::uint32_t id) const { return particles.velocity(indexOf(id)); }
    Vec3 spin(std::uint32_t id) const;
    double topSpeed() const;  // NaN if any is
    std::uint64_t hash() const;

    Particles particles;
    ParticleSolver solver;
    ParticleSettings settings;
    Vec3 gravity{0, 0, -kGravity};
    std::vector<Wall> walls;
    std::vector<Plate> plates;
    std::optional<PlaneFloor> floor;
};

// The rectangle centre +- along +- across, with no thickness.
Plate rectangle(const Vec3& centre, const Vec3& along, const Vec3& across, double friction = 0.5);

// Half a drum of radius and width 1 m, open upward, with its axis along y through `centre`: `facets` plates round it
// and two at its sides, none with any thickness.
std::vector<Plate> bucket(const Vec3& centre, int facets);

// Particles that pour onto a floor and into a tipping bucket beside a wall: every kind of contact at once.
Scene busyScene(const glm::ivec3& counts);

// Makes the particles a mix of sand, loam and clay, of which the last two hold together.
void mixKinds(Scene& scene);

}  // namespace berm
