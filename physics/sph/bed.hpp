// A deposit of the continuum that is made only where its active domain reaches, and is solved only there.
#pragma once

#include <map>

#include "physics/sph/deposit.hpp"
#include "physics/sph/motion_watch.hpp"

namespace berm::sph {

// No particle is made nearer to a solid than this many radii, which is as near as a solid lets one come.
inline constexpr double kLeastClearance = 0.5;

// The particles that its caller has are the live ones: those that are awake, and a shell of held ones round them.
// advance() adds to them and takes from them. The caller starts with none, and may erase or nudge any but add none.
//
// Soil that sleeps presses on no barrier. All of it is woken if gravity, a density or a fixed barrier changes, and all
// stays awake while a wall or a drum is on a mover.
class Bed final : public dem::GrainSolver {
public:
    // advance() throws std::runtime_error rather than have more than `mostLive` particles.
    Bed(Settings settings, Deposit deposit, double mostLive = kInfinity);

    dem::GrainEffort advance(dem::Grains& live, std::span<const dem::GrainMaterial> materials,
                             dem::Enclosure& enclosure, double duration, Workers& workers) override {
        return advance(live, materials, enclosure, nullptr, duration, workers);
    }
    dem::GrainEffort advance(dem::Grains& live, std::span<const dem::GrainMaterial> materials,
                             dem::Enclosure& enclosure, Pliant* pliant, double duration, Workers& workers);

    // Makes all of the deposit that is not in a solid, and wakes it. It falls asleep again where it stays at rest.
    void makeAll(dem::Grains& live, std::span<const dem::GrainMaterial> materials, const dem::Enclosure& enclosure);

    // The first part of advance(), for a caller who wants to see the particles before they move.
    void prepare(dem::Grains& live, std::span<const dem::GrainMaterial> materials, const dem::Enclosure& enclosure,
                 const Pliant* pliant = nullptr, double duration = 0);

    std::unique_ptr<dem::GrainSolver> copy() const override { return std::make_unique<Bed>(*this); }
    void save(dem::ArchiveWriter& archive) const override;
    void restore(dem::ArchiveReader& archive) override;
    void takeOver(dem::GrainSolver& other) override;
    BackendState backend() const override { return solver_.backend(); }

    Solver& solver() { return solver_; }
    const Solver& solver() const { return solver_; }
    const Deposit& deposit() const { return deposit_; }

    std::size_t made() const { return made_; }  // ever; the ids are below this
    void forEachSleeper(const std::function<void(const dem::Grain&)>& visit) const;

    // Where particles may have moved in the last advance.
    std::vector<Region> regions() const { return domain_.regions(); }

    // Appends all the soil of the tiles in the box that is above its floor and not live, whether it is made or not.
    void appendResting(const Region& box, dem::Grains& particles) const;

private:
    struct Sleeper {
        std::array<float, 3> offset;  // from the tile's corner, on the rock
        std::uint32_t id, kind;
    };
    struct Store {
        int lowestLayer = std::numeric_limits<int>::max();  // that has been made
        std::vector<Sleeper> sleepers;                      // from the lowest up
    };
    struct Making;

    dem::Grain grainOf(const TileKey& key, const Sleeper& sleeper) const;
    void wakeOnChange(const Making& making);
    void putToSleep(dem::Grains& live, const std::map<TileKey, double>& bottoms);
    void bringToLife(const TileKey& key, double bottom, const Making& making, dem::Grains& live);
    void makeColumn(const glm::ivec2& column, int first, int end, const Making& making, dem::Grains& live);

    Solver solver_;
    Deposit deposit_;
    double mostLive_;
    int tileColumns_;     // each way
    double gradientSum_;  // see latticeGradient()
    Domain domain_;

    std::uint32_t made_ = 0;
    std::map<TileKey, Store> stores_;
    std::vector<double> conditions_;  // under which the sleepers are at rest
    std::vector<double> forces_;      // on each barrier in the last advance, N
    MotionWatch watch_;
};

}  // namespace berm::sph
