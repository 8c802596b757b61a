// Picks what a trainee should practise next.
#pragma once

#include <vector>

#include "app/training/score.hpp"

namespace berm {

// The three things that cost this score the most.
std::vector<Advice> adviseOn(const Score& score);

}  // namespace berm
