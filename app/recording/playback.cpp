#include "app/recording/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/recording/contents.hpp"
#include "physics/world/world.hpp"

namespace berm {
namespace {

using rec::Frame;

// Moves each thing that is seen to move from `from` a share of the way to `to`.
class Between {
public:
    explicit Between(double share) : share_(share) {}

    void mix(double& from, double to) const { from = std::lerp(from, to, share_); }
    void mix(Vec3& from, const Vec3& to) const { from = glm::mix(from, to, share_); }
    void turn(double& from, double to) const { from += share_ * std::remainder(to - from, 2 * kPi); }

    void mix(Pose& from, const Pose& to) const {
        mix(from.position, to.position);
        from.rotation = glm::normalize(glm::slerp(from.rotation, to.rotation, share_));
    }

    void mix(ToolReading& from, const ToolReading& to) const {
        mix(from.pose, to.pose);
        mix(from.velocity, to.velocity);
        mix(from.force, to.force);
        mix(from.load, to.load);
    }

    void mix(MachineReading& from, const MachineReading& to) const {
        mix(from.position, to.position);
        turn(from.heading, to.heading);
        for (const auto value : {&MachineReading::pitch, &MachineReading::roll, &MachineReading::swing,
                                 &MachineReading::speed, &MachineReading::revs, &MachineReading::pressure}) {
            mix(from.*value, to.*value);
        }
        mixEach(from.parts, to.parts);
        mixEach(from.angles, to.angles);
        mixEach(from.levers, to.levers);
    }

    void mix(BedReading& from, const BedReading& to) const { mix(from.pose, to.pose); }
    void mix(PropReading& from, const PropReading& to) const { mix(from.pose, to.pose); }
    void mix(StandingReading& from, const StandingReading& to) const { mix(from.pose, to.pose); }
    void mix(BurstHose& from, const BurstHose& to) const { mix(from.place, to.place); }

    void mix(SlingReading& from, const SlingReading& to) const {
        mix(from.eye, to.eye);
        if (to.hooked) mix(from.end, to.end);
    }

    void mix(PersonReading& from, const PersonReading& to) const {
        mix(from.position, to.position);
        turn(from.heading, to.heading);
        mix(from.walked, to.walked);
    }

    void mix(WalkReading& from, const WalkReading& to) const {
        if (to.onFoot) mix(from.walker, to.walker);
    }

    template <class List>
    void mixEach(List& from, const List& to) const {
        for (std::size_t k = 0; k < std::min(from.size(), to.size()); ++k) mix(from[k], to[k]);
    }

    void mix(Readings& from, const Readings& to) const {
        mixEach(from.tools, to.tools);
        mixEach(from.machines, to.machines);
        mixEach(from.beds, to.beds);
        mixEach(from.blocks, to.blocks);
        mixEach(from.props, to.props);
        mixEach(from.slings, to.slings);
        mixEach(from.worksite.people, to.worksite.people);
        mixEach(from.worksite.cones, to.worksite.cones);
        mixEach(from.worksite.stakes, to.worksite.stakes);
        mixEach(from.worksite.walks, to.worksite.walks);
        mixEach(from.worksite.hoses, to.worksite.hoses);
    }

private:
    double share_;
};

struct Span {
    const Frame *from = nullptr, *to = nullptr;

    double shareAt(std::int64_t step) const {
        const std::int64_t first = from->snapshot.readings.steps, last = to->snapshot.readings.steps;
        return step >= last || last <= first
                   ? 1
                   : std::max(0.0, static_cast<double>(step - first) / static_cast<double>(last - first));
    }
};

// The last frame before the step, and the first at or after it. The list begins and ends with a full one.
Span spanOver(const std::vector<const Frame*>& frames, std::int64_t step, bool full) {
    Span span{frames.front(), frames.front()};
    for (const Frame* frame : frames) {
        if (full && !frame->full) continue;
        span = {span.to, frame};
        if (frame->snapshot.readings.steps >= step) break;
    }
    return span;
}

Readings readingsAt(const std::vector<const Frame*>& frames, std::int64_t step) {
    const Span span = spanOver(frames, step, false);
    const double share = span.shareAt(step);
    Readings readings = (share < 1 ? span.from : span.to)->snapshot.readings;
    if (share < 1) Between(share).mix(readings, span.to->snapshot.readings);
    readings.steps = step;
    return readings;
}

}  // namespace

Playback::Playback(std::shared_ptr<const Recording> recording)
    : recording_(std::move(recording)), ground_(recording_->contents->ground, *recording_->scenario.model->site) {
    const World world(recording_->scenario.model, 1);
    start_.push_back({world.look(), true});
    soilKinds_ = static_cast<int>(world.soils().size());
}

const std::vector<Frame>& Playback::framesOf(std::size_t view) {
    const auto [place, fresh] = unpackedViews_.try_emplace(view);
    if (!fresh) return place->second;
    ++unpacked_;
    const rec::Chunk& chunk = recording_->contents->views[view];
    try {
        place->second = rec::readFrames(chunk.unpack(), chunk.step, start_[0].snapshot, soilKinds_);
    } catch (const rec::Unsound&) {
        place->second = start_;
    }
    return place->second;
}

Playback::Frames Playback::framesRound(std::int64_t step) {
    const std::vector<rec::Chunk>& views = recording_->contents->views;
    if (views.empty()) return {start_.data()};
    const auto view =
        static_cast<std::size_t>(std::partition_point(views.begin(), views.end() - 1,
                                                      [&](const rec::Chunk& chunk) { return chunk.step < step; }) -
                                 views.begin());
    std::erase_if(unpackedViews_, [&](const auto& kept) { return kept.first + 2 < view || kept.first > view + 1; });
    Frames frames;
    if (view > 0) frames.push_back(&framesOf(view - 1).back());
    for (const Frame& frame : framesOf(view)) frames.push_back(&frame);
    return frames;
}

Snapshot Playback::snapshotAt(std::int64_t step) {
    step = std::clamp<std::int64_t>(step, 0, recording_->steps);
    const Frames frames = framesRound(step);
    const Span span = spanOver(frames, step, true);
    const double share = span.shareAt(step);
    const Snapshot& held = (share < 1 ? span.from : span.to)->snapshot;
    Snapshot snapshot{
        .readings = readingsAt(frames, step), .zones = held.zones, .beds = held.beds, .tiles = ground_.moveTo(step)};
    const Readings before = readingsAt(frames, step - 1);
    rec::showGrains(span.from->grains, span.to->grains, {snapshot.readings.tools, share},
                    {before.tools, span.shareAt(step - 1)}, snapshot);
    return snapshot;
}

std::vector<Marker> Playback::markersAt(std::int64_t step) {
    return framesRound(step).front()->markers;
}

}  // namespace berm
