// Soil as a continuum, by smoothed particle hydrodynamics (after Chrono::CRM: see docs/contributor/continuum.md).
#pragma once

#include <array>
#include <stdexcept>

#include "physics/dem/grain_solver.hpp"
#include "physics/sph/pliant.hpp"
#include "physics/sph/settings.hpp"

namespace berm::device {
class Queue;
}

namespace berm::sph {

struct Schedule;
struct Work;

// xx, yy, zz, xy, yz, zx. Tension is positive, Pa.
using Stress = std::array<float, 6>;

// A particle is a Grain that stands for the cube round it, so all are of one radius. It has no spin.
inline constexpr double kShareOfCube = kPi / 6;

// The most memory that a run takes for each particle, its Grain included.
inline constexpr std::size_t kBytesPerParticle = 700;

// And what it takes on a device, for them all.
std::size_t deviceBytesFor(std::size_t particles);

class Unstable : public std::runtime_error {
public:
    Unstable(const std::string& what, const Vec3& where) : std::runtime_error(what), place(where) {}

    Vec3 place;
};

// Of a GrainMaterial it reads only the density, and of a Barrier's values the friction and the adhesion. One whose
// friction is 1 or more holds the soil with no slip. advance() keeps the particles' order. It throws Unstable, and
// leaves them as they were, if the motion has blown up.
//
// A device is opened by the first advance(), and keeps no state of the soil's. When it fails, the CPU makes that
// advance() and all later ones, from the same particles and stresses.
class Solver final : public dem::GrainSolver {
public:
    // Throws std::invalid_argument for a setting out of its range.
    explicit Solver(Settings settings);
    Solver(Settings settings, device::Queue& queue);  // on a device that is open already, whatever the settings say
    Solver(const Solver& other);
    Solver& operator=(const Solver&) = delete;
    ~Solver() override;

    dem::GrainEffort advance(dem::Grains& particles, std::span<const dem::GrainMaterial> materials,
                             dem::Enclosure& enclosure, double duration, Workers& workers) override {
        return advance(particles, materials, enclosure, nullptr, duration, workers);
    }
    dem::GrainEffort advance(dem::Grains& particles, std::span<const dem::GrainMaterial> materials,
                             dem::Enclosure& enclosure, Pliant* pliant, double duration, Workers& workers);

    std::unique_ptr<dem::GrainSolver> copy() const override { return std::make_unique<Solver>(*this); }
    void save(dem::ArchiveWriter& archive) const override { archive.write(states_); }
    void restore(dem::ArchiveReader& archive) override { archive.read(states_); }
    void takeOver(dem::GrainSolver& other) override;
    BackendState backend() const override;

    // By id. A particle starts with none.
    Stress stressOf(std::uint32_t id) const { return id < states_.size() ? states_[id].stress : Stress{}; }
    void setStress(std::uint32_t id, const Stress& stress);

    // One that is held stays where it is, as if it had no end of mass, and meets no barrier. Its stress still answers
    // its neighbours' motion, so the soil loses no energy to it and gains none. Give it no velocity.
    void hold(std::uint32_t id, bool held);
    bool holds(std::uint32_t id) const { return id < states_.size() && states_[id].freedom == 0; }

    const Settings& settings() const { return settings_; }

private:
    struct State {
        Stress stress{};
        float gap = 0, freedom = 1;  // see Point
    };

    struct Device;

    std::int64_t run(dem::Enclosure& enclosure, Pliant* pliant, Schedule schedule, Workers& workers);
    void load(const dem::Grains& particles, std::span<const double> densities);
    void store(dem::Grains& particles);

    Settings settings_;
    std::vector<State> states_;
    std::unique_ptr<Work> work_;
    std::unique_ptr<Device> device_;
    BackendState failure_;  // with no fault until a device has failed
};

// The longest step that is stable for soils of these bulk densities, where things move at up to `speed`, s.
double stableStep(const Settings& settings, std::span<const double> densities, double speed);

}  // namespace berm::sph
