#include "app/bench/render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <numeric>

#include "app/operator/choice.hpp"
#include "render/photographer.hpp"
#include "render/scene.hpp"

namespace berm {
namespace {

constexpr int kStepsInFrame = 6;
constexpr int kFramesBefore = 30;  // by when the tool is in the soil. The last few are drawn, to compile the shaders

class Rehearsal {
public:
    Rehearsal(const Scenario& scenario, const RenderTrial& trial)
        : shot_(trial.shot),
          driver_(makeOperator(OperatorKind::demo, scenario)),
          world_(scenario.model, trial.threads),
          controls_{std::vector<Levers>(scenario.model->machines.size())},
          photographer_(scenario.model, trial.size, {.quality = trial.quality, .timed = true, .asWindow = true}) {
        for (int k = 0; k < kFramesBefore; ++k) {
            photographer_.accept(advance());
            if (k + 4 >= kFramesBefore) again();
        }
    }

    FrameStats next() {
        Snapshot snapshot = advance();
        const auto start = std::chrono::steady_clock::now();
        photographer_.accept(std::move(snapshot));
        const FrameStats stats = again();
        times_.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        return stats;
    }
    FrameStats again() { return photographer_.rehearse(shot_); }

    double mean() const {
        return std::accumulate(times_.begin(), times_.end(), 0.0) / static_cast<double>(times_.size());
    }
    double quantile(double share) {
        std::sort(times_.begin(), times_.end());
        return times_.at(static_cast<std::size_t>(share * static_cast<double>(times_.size() - 1)));
    }
    const Photographer& photographer() const { return photographer_; }

private:
    Snapshot advance() {
        for (int step = 0; step < kStepsInFrame; ++step) {
            driver_->work(world_, controls_);
            world_.step(controls_);
        }
        return world_.takeSnapshot();
    }

    Shot shot_;
    std::unique_ptr<Operator> driver_;
    World world_;
    Controls controls_;
    Photographer photographer_;
    std::vector<double> times_;
};

FrameStats meanOf(const std::vector<FrameStats>& frames) {
    const auto mean = [&](const auto& field) {
        decltype(field(frames[0])) sum = 0;
        for (const FrameStats& frame : frames) sum += field(frame);
        return sum / static_cast<decltype(sum)>(frames.size());
    };
    FrameStats result{.planning = mean([](const FrameStats& frame) { return frame.planning; }),
                      .recording = mean([](const FrameStats& frame) { return frame.recording; }),
                      .meshBytes = mean([](const FrameStats& frame) { return frame.meshBytes; }),
                      .textureBytes = mean([](const FrameStats& frame) { return frame.textureBytes; }),
                      .instanceBytes = mean([](const FrameStats& frame) { return frame.instanceBytes; })};
    for (std::size_t k = 0; k < kPassNames.size(); ++k) {
        result.passes[k] = {mean([&](const FrameStats& frame) { return frame.passes[k].time; }),
                            mean([&](const FrameStats& frame) { return frame.passes[k].triangles; }),
                            mean([&](const FrameStats& frame) { return frame.passes[k].calls; }),
                            mean([&](const FrameStats& frame) { return frame.passes[k].meshes; })};
    }
    return result;
}

Scenario demoOnSquare(double side) {
    Scenario scenario = loadScenario("demo");
    auto model = std::make_shared<Model>(*scenario.model);
    auto site = std::make_shared<Site>(*model->site);
    site->columns = site->rows = static_cast<int>(side / site->cell) + 1;
    site->heights.clear();
    model->site = std::move(site);
    model->machines.at(0).at = Vec2(side / 2);
    scenario.model = std::move(model);
    return scenario;
}

std::string passLine(std::string_view name, const PassStats& pass) {
    return fmt::format("  {:<12}{:>9.2f}{:>11}{:>12}{:>8}\n", name, 1000 * pass.time, pass.triangles, pass.calls,
                       pass.meshes);
}

}  // namespace

RenderResult runRender(const Scenario& scenario, const RenderTrial& trial) {
    Rehearsal rehearsal(scenario, trial);
    RenderResult result{.device = rehearsal.photographer().deviceName(),
                        .quality = static_cast<Quality>(rehearsal.photographer().scene().settings().level + 1)};
    std::vector<FrameStats> frames;
    for (int k = 0; k < trial.frames; ++k) {
        frames.push_back(rehearsal.next());
        result.mostCalls = std::max(result.mostCalls, frames.back().total().calls);
    }
    result.mean = meanOf(frames);
    result.frame = rehearsal.mean();
    result.slowFrame = rehearsal.quantile(0.95);
    const FrameStats still = rehearsal.again();
    result.stillBytes = still.meshBytes + still.textureBytes;
    return result;
}

SiteSizeResult runSiteSizes(const RenderTrial& trial) {
    RenderTrial plain = trial;
    plain.shot.adjustment.seat.reset();
    Rehearsal small(demoOnSquare(SiteSizeResult::kSmall), plain), large(demoOnSquare(SiteSizeResult::kLarge), plain);
    for (int k = 0; k <= trial.frames / 4; ++k) {
        small.next();
        large.next();
    }
    return {small.quantile(0.5), large.quantile(0.5)};
}

std::string renderLines(const RenderTrial& trial, const RenderResult& result, const SiteSizeResult& sites) {
    const FrameStats& mean = result.mean;
    std::string text =
        fmt::format("The {} view at {} x {}, quality {}, on {}\n", viewName(trial.shot.view), trial.size.width,
                    trial.size.height, kQualityNames.at(static_cast<std::size_t>(result.quality)), result.device);
    text += fmt::format("  {:<12}{:>9}{:>11}{:>12}{:>8}\n", "pass", "ms", "triangles", "draw calls", "meshes");
    for (std::size_t k = 0; k < kPassNames.size(); ++k) text += passLine(kPassNames[k], mean.passes[k]);
    text += passLine("all", mean.total());
    text += fmt::format("Before the device starts: {:.2f} ms to plan and {:.2f} ms to record\n", 1000 * mean.planning,
                        1000 * mean.recording);
    text += fmt::format("A frame: {:.2f} ms, or {:.1f} a second; 95 % within {:.2f} ms; at most {} draw calls\n",
                        1000 * result.frame, 1 / result.frame, 1000 * result.slowFrame, result.mostCalls);
    text += fmt::format(
        "Sent for a frame: {} kB of meshes, {} kB of textures, {} kB of places. For a still one: {} bytes, and the "
        "places\n",
        mean.meshBytes / 1000, mean.textureBytes / 1000, mean.instanceBytes / 1000, result.stillBytes);
    return text + fmt::format("A 4 km site over a 100 m one: {:.2f} ms / {:.2f} ms = {:.2f}\n", 1000 * sites.large,
                              1000 * sites.small, sites.large / sites.small);
}

}  // namespace berm
