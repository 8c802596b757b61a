#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/svg.hpp"
#include "app/lab/level/level_report.hpp"

namespace berm::lab {
namespace {

using namespace levelling;

constexpr std::size_t kMostDrawn = 20;  // piles
constexpr int kPixels = 3, kGap = 8, kHeading = 18, kMargin = 110;
constexpr int kWidth = kStations * kPixels + kGap, kHeight = kAcross * kPixels + kHeading;

// From low to high, by the bounds below.
constexpr std::array kColours{"#2166ac", "#67a9cf", "#d1e5f0", "#f4f4f4", "#fddbc7", "#ef8a62", "#b2182b"};
constexpr std::array kBounds{-0.05F, -0.025F, -0.01F, 0.01F, 0.025F, 0.05F};  // m

// Cells of one colour along the pass are one block.
std::string mapOf(const levelling::Stage& stage, const Relief& target, int x, int y) {
    const Relief& ground = stage.ground;
    std::string blocks;
    for (int across = 0; across < kAcross; ++across) {
        const auto bandAt = [&](int station) {
            const int k = station * kAcross + across;
            return std::ranges::lower_bound(kBounds, ground[k] - target[k]) - kBounds.begin();
        };
        for (int first = 0, end = 1; first < kStations; first = end++) {
            while (end < kStations && bandAt(end) == bandAt(first)) ++end;
            blocks += html::block(x + first * kPixels, y + (kAcross - 1 - across) * kPixels, (end - first) * kPixels,
                                  kPixels, kColours.at(bandAt(first)));
        }
    }
    const Vec2 size = kPatch / kCell * double{kPixels},
               corner = (Vec2(kStations, kAcross) * double{kPixels} - size) / 2.0;
    return blocks +
           fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="none" stroke="#555"/>)", x + corner.x,
                       y + corner.y, size.x, size.y) +
           html::label(x + kWidth / 2.0, y + kAcross * kPixels + 12,
                       fmt::format("worst {:.0f} mm, {:.2f} m³ off", 1e3 * stage.misfit.worst, stage.misfit.lost));
}

}  // namespace

std::string mapsOf(const LevelFindings& found) {
    constexpr std::array kTitles{"Start", "Planner, pass 1", "Pass 2", "Pass 3", "Automatic blade, at its best"};
    const auto rows = static_cast<int>(std::min(found.trials.size(), kMostDrawn));
    const int width = kMargin + static_cast<int>(kTitles.size()) * kWidth, bottom = kHeading + rows * kHeight;
    std::string body = html::block(0, 0, width, bottom + kHeading, "white");
    for (int k = 0; k < std::ssize(kTitles); ++k) body += html::label(kMargin + k * kWidth, 13, kTitles[k], "start");
    for (int row = 0; row < rows; ++row) {
        const PileTrial& trial = found.trials[row];
        const int y = kHeading + row * kHeight;
        body += html::label(4, y + kHeight / 2.0, fmt::format("{} {}", row, trial.pile.soil.name), "start");
        for (int k = 0; k < std::ssize(trial.planned); ++k)
            body += mapOf(trial.planned[k], trial.target, kMargin + k * kWidth, y);
        body += mapOf(trial.automatic[trial.bestAutomatic()], trial.target, width - kWidth, y);
    }
    body += html::label(
        kMargin, bottom + 10,
        "The frame is the patch. Red is over the target and blue under it. The shades change at 10, 25 and 50 mm.",
        "start");
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="sans-serif" )"
                       R"(font-size="12" shape-rendering="crispEdges">{}</svg>)"
                       "\n",
                       width, bottom + kHeading, body);
}

}  // namespace berm::lab
