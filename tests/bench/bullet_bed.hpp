#pragma once

#include <memory>
#include <string>

#include "app/bench/bed.hpp"

namespace berm {

enum class BulletSetup {
    stock,  // its defaults
    tuned   // a broad-phase margin that suits spheres this small, which makes it two or three times as fast
};

// The stirred bed in Bullet, on one thread. The setup is global to Bullet, so keep only one of these at a time.
std::unique_ptr<BedEngine> makeBulletBed(const StirredBed& bed, BulletSetup setup);

std::string bulletVersion();

}  // namespace berm
