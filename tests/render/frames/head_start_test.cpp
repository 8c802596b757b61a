#include "render/vulkan/head_start.hpp"

#include <gtest/gtest.h>

namespace berm::render {
namespace {

using namespace std::chrono_literals;
using Time = HeadStart::Time;

// A host and a device that work side by side, with made-up times.
struct Pipeline {
    struct Frame {
        Time period, age;  // since the frame before was finished; of its news, when it is
    };

    Frame run(Time planning, Time drawing, int frames) {
        Frame sum{};
        for (int k = 0; k < frames; ++k) {
            const Time begun = std::min(submitted + headStart.delay(), finished), planned = begun + planning;
            planned < finished ? headStart.wasEarly(planning, finished - submitted) : headStart.wasLate();
            submitted = std::max(planned, finished);
            sum = {sum.period + submitted + drawing - finished, sum.age + submitted + drawing - begun};
            finished = submitted + drawing;
        }
        return {sum.period / frames, sum.age / frames};
    }

    HeadStart headStart;
    Time submitted{0}, finished{0};
};

// Begun at once, a frame's news would be two drawings old. Begun after the frame before, a frame would take both times.
TEST(HeadStart, NewsIsLittleOlderThanItMustBeAndTheDeviceIsNeverIdle) {
    Pipeline pipeline;
    for (const auto& [planning, drawing] : {std::pair(5ms, 30ms), {5ms, 10ms}, {2ms, 80ms}, {25ms, 30ms}}) {
        pipeline.run(planning, drawing, 10);
        const Pipeline::Frame mean = pipeline.run(planning, drawing, 20);
        EXPECT_EQ(mean.period, drawing);
        EXPECT_LE(mean.age, planning + drawing * 11 / 10);
    }
    pipeline.run(30ms, 10ms, 30);
    EXPECT_LT(pipeline.run(30ms, 10ms, 20).period, 31ms);
}

}  // namespace
}  // namespace berm::render
