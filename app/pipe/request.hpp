// A line from the program, read and checked whole before any of it is done.
// docs/engineer/pipe.md describes the protocol.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/pipe/heights.hpp"
#include "app/pipe/variation.hpp"

namespace berm {

inline constexpr int kProtocol = 1;

struct MachineMoves {
    std::size_t machine = 0;
    std::vector<LeverMove> moves;
};

struct Request {
    enum class Kind { step, look, reset, save, restore, forget, quit };

    Kind kind = Kind::look;
    std::string id;       // as JSON; empty for none
    std::string problem;  // if there is one, only `id` may be used

    int steps = 1;
    std::vector<MachineMoves> machines;
    std::optional<Variation> variation;  // none for the scenario as it is written
    std::string name;                    // of a saved state

    // What the answer is to hold beside the state.
    std::optional<HeightsWish> heights;
    bool hash = false, score = false, things = false;
};

// `seat` is the machine that is meant if none is named.
Request readRequest(std::string_view line, const Scenario& scenario, std::size_t seat);

}  // namespace berm
