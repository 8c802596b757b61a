// `berm bench gpu`: a device beside the CPU, for its results and for its speed.
// docs/engineer/backends.md lists the rows.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "app/hardware/hardware.hpp"

namespace berm {

struct GpuRow {
    // A row of parity passes or fails, and one of speed meets its aim or misses it.
    enum class Result { skipped, passed, failed, met, missed, notJudged };
    static constexpr std::array<std::string_view, 6> kResultNames{"skipped", "passed", "failed",
                                                                  "met",     "missed", "not_judged"};

    struct Figure {
        std::string key;
        double value = 0;
    };

    std::string key, title, aim;
    bool ofSpeed = false;

    Result result = Result::skipped;
    std::string found;  // the figures in words, or why there are none
    std::vector<Figure> figures;

    void judge(bool good) {
        result = ofSpeed ? (good ? Result::met : Result::missed) : (good ? Result::passed : Result::failed);
    }
};

struct GpuBench {
    Backend backend = Backend::cuda;  // the stand-in gets small scenes, and its speed is not judged
    int threads = 1;
    const Hardware* hardware = &thisComputer();

    template <class Size>
    Size bySize(Size onStandIn, Size onGpu) const {
        return backend == Backend::cuda ? onGpu : onStandIn;
    }
};

// Some rows, and the work that fills them in. If that throws, those that it has not reached fail.
struct GpuTrial {
    std::vector<GpuRow> rows;
    double deviceBytes = 0;  // with less free, it is skipped
    std::function<void(std::span<GpuRow>)> run;
};

std::vector<GpuTrial> gpuTrials(const GpuBench& bench);

// `show` is given each row as soon as it is known.
std::vector<GpuRow> runGpuTrials(const GpuBench& bench, std::vector<GpuTrial> trials,
                                 const std::function<void(const GpuRow&)>& show = {});

// Why there is no device at all; empty if there is one.
std::string whyNoDevice(const GpuBench& bench);
std::string deviceNameOf(const GpuBench& bench);  // empty if there is none

std::string gpuHeading(const GpuBench& bench);
std::string gpuLine(const GpuRow& row);
std::string gpuTotals(std::span<const GpuRow> rows);

}  // namespace berm
