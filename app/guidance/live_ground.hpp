// The ground as it now is, from snapshots. It holds only the tiles that have changed.
#pragma once

#include <map>
#include <memory>
#include <utility>

#include "physics/world/snapshot.hpp"

namespace berm {

class LiveGround {
public:
    explicit LiveGround(std::shared_ptr<const Site> site) : site_(std::move(site)) {}

    void accept(const Snapshot& snapshot);

    // Between samples. Beyond the rim it is the rim's.
    double height(const Vec2& point) const;

private:
    double sample(int i, int j) const;

    std::shared_ptr<const Site> site_;
    std::map<std::pair<int, int>, std::shared_ptr<const TileImage>> tiles_;
};

bool onSite(const Site& site, const Vec2& point);

// Whether the nearest sample is one that the survey missed.
bool inGap(const Site& site, const Vec2& point);

}  // namespace berm
