// Turns the playhead's place into the snapshots and aids of a frame.
#pragma once

#include <tuple>

#include "app/recording/playback.hpp"
#include "app/review/playhead.hpp"
#include "app/review/review.hpp"

namespace berm {

class Projector {
public:
    explicit Projector(std::shared_ptr<const Recording> recording);

    // `fault` is the one that is being explained, if any.
    ReviewScene scene(const Playhead& playhead, View view, const Fault* fault);

    // Of the last scene.
    const Readings& readings() const { return readings_; }

private:
    std::shared_ptr<const Aids> aidsAt(std::int64_t step, const Fault* fault);

    std::shared_ptr<const Recording> recording_;
    Playback playback_;
    std::optional<std::int64_t> shown_;
    Readings readings_;
    bool stale_ = false;  // the picture has prints and dust from before a jump

    std::shared_ptr<const Aids> aids_;
    std::tuple<std::int64_t, std::size_t, const Fault*> aidsFor_;
};

}  // namespace berm
