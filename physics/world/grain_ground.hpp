// A world's soil as grains, with the bodies that work in it.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "physics/world/grain_coupling.hpp"
#include "physics/world/grain_fittings.hpp"
#include "physics/world/grain_surface.hpp"

namespace berm {
namespace sph {
class Bed;
}

// All that the grains tell the rest of the world in a step. A world that is given a run's reports goes as that run did,
// at almost no cost.
struct GrainReport {
    std::uint64_t count = 0;
    double moved = 0;                   // kg
    std::vector<BodyImpulse> impulses;  // on each mover
    std::vector<Vec3> forces;           // on each tool, and then each bed, N
    std::vector<double> loads;          // likewise, kg
    std::vector<GrainSurface::Change> changes;

    void save(dem::ArchiveWriter& archive) const;
    void restore(dem::ArchiveReader& archive);
};

// A copy goes on exactly as the original does. The model must outlive it.
class GrainGround {
public:
    // With no grains yet.
    GrainGround(const Model& model, const Fittings& fittings, std::span<const Body> bodies);

    // Before the first step. Grains that would lie in a body are left out. `watch` is as for layBed().
    void lay(Workers& workers, const std::function<void(double)>& watch = {});
    bool laid() const { return laid_; }

    // In place of the solver's solve(), once it has its rows.
    void step(std::span<Body> bodies, BodySolver& solver, Workers& workers);

    // Of the last step, or of laying the bed.
    const GrainReport& report() const { return report_; }

    // To go on from a checkpoint: followStart() with the first report, and follow() with each of the others before its
    // step. The grains are left alone meanwhile. Then restore() them.
    void followStart(GrainReport report);
    void follow(GrainReport report) { told_ = std::move(report); }
    void save(dem::ArchiveWriter& archive) const;
    void restore(dem::ArchiveReader& archive);

    // A continuum has only its live particles here.
    const GrainBed& bed() const { return bed_; }
    const sph::Bed* continuum() const;  // or null
    const GrainSurface& surface() const { return surface_; }
    BackendState backend() const { return solver_.own->backend(); }

    // Whether it has ever been a diameter from where it started.
    bool loosened(const dem::Grain& grain) const { return loose_[grain.id] != 0; }

    // The grains that are within the rim and above the rock, weighed afresh, less those that were laid, kg.
    double massError() const;
    void hash(Hasher& hasher) const;

private:
    struct Solver {
        explicit Solver(std::unique_ptr<dem::GrainSolver> made) : own(std::move(made)) {}
        Solver(const Solver& other) : own(other.own->copy()) {}
        Solver& operator=(const Solver& other) {
            if (this != &other) own = other.own->copy();
            return *this;
        }

        std::unique_ptr<dem::GrainSolver> own;
    };

    double speedAt(std::int64_t gear) const;
    void shiftFor(double speed);
    void makeRoomForBodies();
    void noteNewGrains();
    void measureSurface(std::span<const std::uint8_t> carried);
    void writeReport();

    const Model* model_;
    GrainBed bed_;
    dem::Enclosure enclosure_;
    GrainCoupling coupling_;
    std::vector<Carrier> carriers_;
    std::size_t firstFitting_ = 0;  // among the barriers
    GrainSurface surface_;
    std::int64_t gear_ = 0;  // the solver's steps are short enough for speedAt() this
    Solver solver_;

    // By id.
    std::vector<std::array<float, 3>> homes_;
    std::vector<std::uint8_t> loose_;

    std::vector<std::int64_t> laidSolid_;  // by kind
    bool laid_ = false;
    GrainReport report_;
    std::optional<GrainReport> told_;
};

}  // namespace berm
