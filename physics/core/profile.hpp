// The time that each stage of a step took. Nothing in the physics reads it back.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <numeric>
#include <string_view>

namespace berm {

enum class Stage { machines, zones, exchange, aggregates, bodies, particles, slopes };

inline constexpr std::array<std::string_view, 7> kStageNames{"machines", "zones",     "exchange", "aggregates",
                                                             "bodies",   "particles", "slopes"};

struct Profile {
    std::array<double, kStageNames.size()> milliseconds{};

    template <class Work>
    void time(Stage stage, const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
        milliseconds[static_cast<std::size_t>(stage)] += spent.count();
    }

    double total() const { return std::accumulate(milliseconds.begin(), milliseconds.end(), 0.0); }
};

}  // namespace berm
