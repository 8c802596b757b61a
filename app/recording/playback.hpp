// Shows a recording at any step, from what was stored. Nothing is simulated, so it does not mind which physics made it.
#pragma once

#include <map>
#include <memory>

#include "app/recording/frames.hpp"
#include "app/recording/ground_track.hpp"
#include "app/recording/recording.hpp"

namespace berm {

class Playback {
public:
    explicit Playback(std::shared_ptr<const Recording> recording);

    // It carries the tiles that differ from those of the last call, whichever way time has gone.
    Snapshot snapshotAt(std::int64_t step);

    // The next snapshot is for a picture that starts from the bare site.
    void restart() { ground_.forget(); }

    // As the trainee had them.
    std::vector<Marker> markersAt(std::int64_t step);

    // The work done so far.
    std::int64_t secondsUnpacked() const { return unpacked_; }
    std::int64_t patchesApplied() const { return ground_.patchesApplied(); }

private:
    using Frames = std::vector<const rec::Frame*>;

    const std::vector<rec::Frame>& framesOf(std::size_t view);
    Frames framesRound(std::int64_t step);

    std::shared_ptr<const Recording> recording_;
    std::vector<rec::Frame> start_;  // one, from the model
    int soilKinds_ = 0;
    rec::GroundPlayer ground_;
    std::map<std::size_t, std::vector<rec::Frame>> unpackedViews_;
    std::int64_t unpacked_ = 0;
};

}  // namespace berm
