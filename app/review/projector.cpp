#include "app/review/projector.hpp"

namespace berm {
namespace {

constexpr double kSettling = 0.25;              // after the last of a run of jumps, s
constexpr std::int64_t kStepsBetweenLooks = 4;  // prints, dust and the cameras follow what happens between frames
constexpr std::int64_t kMostLooks = 6;          // in a frame

}  // namespace

Projector::Projector(std::shared_ptr<const Recording> recording)
    : recording_(std::move(recording)), playback_(recording_) {}

ReviewScene Projector::scene(const Playhead& playhead, View view, const Fault* fault) {
    const std::int64_t step = playhead.step();
    const bool jumped = shown_ && (step < *shown_ || (playhead.sinceJump() == 0 && step > *shown_ + kStepsPerSecond));
    stale_ = stale_ || jumped;

    // To start again is slow, and would move the free camera from where it was flown to.
    ReviewScene scene;
    if (!shown_ || (stale_ && playhead.sinceJump() >= kSettling && view != View::free)) {
        scene.restart = recording_->scenario.model;
        playback_.restart();
        stale_ = false;
    }
    if (scene.restart || jumped) {
        if (step > 0) scene.snapshots.push_back(playback_.snapshotAt(step - 1));
    } else {
        const std::int64_t stride = std::max(kStepsBetweenLooks, (step - *shown_) / kMostLooks);
        for (std::int64_t look = *shown_ + stride; look < step; look += stride)
            scene.snapshots.push_back(playback_.snapshotAt(look));
    }
    if (scene.restart || step != shown_) scene.snapshots.push_back(playback_.snapshotAt(step));
    shown_ = step;
    if (!scene.snapshots.empty()) readings_ = scene.snapshots.back().readings;

    scene.shot = {.view = view,
                  .weather = recording_->weatherAt(step),
                  .blend = std::min(1 + playhead.time() * kStepsPerSecond - static_cast<double>(step), 1.0),
                  .aids = aidsAt(step, fault)};
    if (!recording_->scenario.model->machines.empty()) scene.shot.adjustment.seat = recording_->seatAt(step);
    return scene;
}

std::shared_ptr<const Aids> Projector::aidsAt(std::int64_t step, const Fault* fault) {
    if (!recording_->score) return nullptr;
    const std::vector<Fault>& faults = recording_->score->faults;
    const auto past = static_cast<std::size_t>(std::count_if(faults.begin(), faults.end(), [&](const Fault& each) {
        return each.time * kStepsPerSecond < static_cast<double>(step) + 0.5;
    }));
    const std::tuple wanted{(step - 1) / kStepsPerSecond, past, fault};
    if (aids_ && wanted == aidsFor_) return aids_;

    Aids aids{.markers = playback_.markersAt(step), .design = true, .services = true};
    if (const auto& exercise = recording_->scenario.exercise) aids.clearance = exercise->rules.limits.serviceClearance;
    for (std::size_t k = 0; k < past; ++k) {
        if (fault == nullptr || faults[k].place != fault->place)
            aids.markers.push_back({.kind = Marker::Kind::fault, .at = faults[k].place});
    }
    if (fault != nullptr)
        aids.markers.push_back({.kind = Marker::Kind::fault, .at = fault->place, .label = fault->title});
    aidsFor_ = wanted;
    aids_ = std::make_shared<const Aids>(std::move(aids));
    return aids_;
}

}  // namespace berm
