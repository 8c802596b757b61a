#pragma once

#include <memory>
#include <string>

#include "app/bench/bed.hpp"

namespace berm {

// The stirred bed in Bullet, on one thread.
std::unique_ptr<BedEngine> makeBulletBed(const Bed& bed);

std::string bulletVersion();

}  // namespace berm
