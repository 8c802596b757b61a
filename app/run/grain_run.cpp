#include "app/run/grain_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "app/files/input_error.hpp"
#include "app/files/partial_file.hpp"
#include "app/run/checkpoint_file.hpp"
#include "app/run/progress.hpp"
#include "app/run/step_tally.hpp"
#include "physics/shaped/grain_shape.hpp"
#include "physics/sph/bed.hpp"
#include "physics/world/grain_ground.hpp"
#include "physics/world/grain_plan.hpp"

namespace berm {
namespace {

GrainReport nextReport(dem::ArchiveReader& reader) {
    GrainReport report;
    report.restore(reader);
    return report;
}

void tell(const RunPlan& plan, const std::string& note) {
    if (plan.tell) plan.tell(note);
}

Identities identitiesOf(const Scenario& scenario, const RunPlan& plan) {
    // Numbered files would be numbered otherwise at other intervals.
    const std::uint64_t run = identityOf(
        scenario, fmt::format("{} {} {}", plan.mode, plan.vtkEvery.value_or(0), plan.pictures.every.value_or(0)));
    Identities identities{};
    std::iota(identities.begin(), identities.end(), run);
    return identities;
}

std::filesystem::path fileOf(const RunPlan& plan) {
    return plan.folder / "grains.checkpoint";
}

std::optional<Backend> backendIn(const std::filesystem::path& file, const Identities& identities) {
    const auto* found = std::find(identities.begin(), identities.end(), identityIn(file));
    if (found == identities.end()) return std::nullopt;
    return static_cast<Backend>(found - identities.begin());
}

}  // namespace

std::optional<Backend> checkpointsBackend(const Scenario& scenario, const RunPlan& plan) {
    return backendIn(fileOf(plan), identitiesOf(scenario, plan));
}

GrainSummary grainSummary(const World& world) {
    const GrainPlan& plan = *world.model().grains;
    GrainSummary grains{plan.diameter, plan.shape() ? plan.shape()->name : ""};
    if (const sph::Bed* bed = world.grainGround()->continuum()) grains.continuum = {bed->made(), plan.wholeCount};
    return grains;
}

GrainRun::GrainRun(const Scenario& scenario, const RunPlan& plan)
    : plan_(plan), file_(fileOf(plan)), identities_(identitiesOf(scenario, plan)) {
    const std::optional<Backend> madeOn = backendIn(file_, identities_);
    if (plan.vtkEvery) vtk_.emplace(plan.folder, *plan.vtkEvery);
    if (std::error_code error; plan.resume && std::filesystem::exists(file_, error)) {
        open(madeOn.value_or(Backend::cpu));
    } else if (madeOn) {
        throw InputError(file_.string() +
                         ": is this same run, unfinished; add --resume to go on from it, or delete it to start again");
    }
}

void GrainRun::open(Backend madeOn) {
    madeOn_ = madeOn;
    reader_ = readCheckpoint(file_, identities_.at(static_cast<std::size_t>(madeOn)));
    reader_.read(steps_);
    reader_.read(stateHash_);
    reader_.read(spent_.wall);
    reader_.read(spent_.milliseconds);
    if (steps_ > std::llround(plan_.duration * kStepsPerSecond)) {
        throw InputError(fmt::format("{}: is at {:.3f} s, past the run's end; give a longer --duration", file_.string(),
                                     static_cast<double>(steps_) * kStep));
    }
    following_ = true;
}

void GrainRun::begin(World& world, Progress& progress) {
    since_ = savedAt_ = Clock::now();
    removeDraftsOf(file_);
    GrainGround& ground = *world.grainGround();
    if (following_) {
        tell(plan_, fmt::format("going on from the checkpoint at {:.2f} s", static_cast<double>(steps_) * kStep));
        if (const Backend backend = world.model().backend; backend != madeOn_) {
            tell(plan_, fmt::format("it was made on {} and goes on on {}, so the results will be close to those of an "
                                    "unbroken run, and not the same",
                                    nameOf(madeOn_), nameOf(backend)));
        }
        ground.followStart(nextReport(reader_));
    } else if (!ground.laid()) {
        if (plan_.resume) tell(plan_, "there is no checkpoint to resume, so the run starts from the beginning");
        Workers workers(plan_.threads);
        ground.lay(workers, [&](double done) {
            if (plan_.abandoned && plan_.abandoned()) throw RunStopped("stopped before the first step.");
            progress.showShare(ground.continuum() != nullptr ? "Settling the soil" : "Laying the grains", done);
        });
    }
    noteStep(world);
}

void GrainRun::beforeStep(World& world) {
    if (following_) world.grainGround()->follow(nextReport(reader_));
}

void GrainRun::afterStep(World& world, double milliseconds) {
    if (!following_) spent_.milliseconds.push_back(static_cast<float>(milliseconds));
    noteStep(world);
}

void GrainRun::noteStep(World& world) {
    world.grainGround()->report().save(journal_);
    particlesPeak_ = std::max(particlesPeak_, world.grainGround()->report().count);
    if (following_ && world.readings().steps == steps_) takeUpGrains(world);
    if (vtk_) vtk_->saveIfDue(world, following_);
    if (following_ || std::chrono::duration<double>(Clock::now() - savedAt_).count() < plan_.checkpointEvery) return;
    // A full disk must not cost the run.
    try {
        save(world);
    } catch (const std::runtime_error& error) {
        tell(plan_, fmt::format("the run goes on with no new checkpoint: {}", error.what()));
    }
    savedAt_ = Clock::now();
}

void GrainRun::takeUpGrains(World& world) {
    world.grainGround()->restore(reader_);
    if (!reader_.done() || world.stateHash() != stateHash_) {
        throw InputError(file_.string() +
                         ": was made by another build of Berm, whose results differ; delete it to start again");
    }
    following_ = false;
    reader_ = {};
    since_ = savedAt_ = Clock::now();
}

void GrainRun::save(const World& world) {
    const TimeSpent now = spent();
    const std::uint64_t hash = world.stateHash();  // which may find that a device has failed
    writeCheckpoint(file_, identities_.at(static_cast<std::size_t>(world.backend().inUse)),
                    [&](const dem::ArchiveWriter::Sink& sink) {
                        dem::ArchiveWriter archive(sink);
                        archive.write(world.readings().steps);
                        archive.write(hash);
                        archive.write(now.wall);
                        archive.write(now.milliseconds);
                        sink(journal_.bytes());
                        world.grainGround()->save(archive);
                    });
}

std::string GrainRun::stop(const World& world) {
    if (following_) return " The checkpoint is as it was.";
    try {
        save(world);
        return " The same command with --resume goes on from there.";
    } catch (const std::runtime_error& error) {
        return fmt::format(" There is no new checkpoint: {}.", error.what());
    }
}

TimeSpent GrainRun::spent() const {
    return {spent_.wall + std::chrono::duration<double>(Clock::now() - since_).count(), spent_.milliseconds};
}

void GrainRun::summarise(const World& world, Summary& summary) const {
    summary.grains = grainSummary(world);
    summary.particlesPeak = particlesPeak_;
    StepTally tally;
    for (const float milliseconds : spent_.milliseconds) tally.add(milliseconds);
    summary.stepTimes = tally.times();
    summary.wall = spent().wall;
}

void GrainRun::finish(const World& world) {
    if (vtk_) vtk_->finish(world);
    if (backendIn(file_, identities_)) std::filesystem::remove(file_);
}

}  // namespace berm
