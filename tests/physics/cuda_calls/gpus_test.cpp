// The search for a GPU, on machines that the fake runtime plays.
#include "physics/device/gpus.hpp"

#include <gmock/gmock.h>

#include "physics/device/cuda_driver.hpp"
#include "physics/device/queue.hpp"
#include "tests/physics/cuda_calls/fake_cuda.hpp"

namespace berm::test {
namespace {

using namespace device;
using testing::AllOf, testing::HasSubstr;

GpuSurvey surveyOf(const FakeMachine& machine) {
    const FakeCuda cuda(machine);
    GpuSurvey survey = findGpus();
    EXPECT_NE(survey.chosen.has_value(), !survey.whyNone.empty());
    return survey;
}

std::string named(cudaError_t error) {
    return cudaGetErrorString(error);
}

TEST(FindGpus, NoDriverOrOnlyTheToolkitsStub) {
    for (const cudaError_t error : {cudaErrorInsufficientDriver, cudaErrorStubLibrary})
        EXPECT_EQ(surveyOf({.driverVersion = 0, .onStart = error}).whyNone, "no NVIDIA driver is installed");
}

TEST(FindGpus, AnOldDriver) {
    EXPECT_THAT(surveyOf({.driverVersion = 11080, .onStart = cudaErrorInsufficientDriver}).whyNone,
                AllOf(HasSubstr("serves CUDA 11.8"), HasSubstr("needs " + std::to_string(CUDART_VERSION / 1000))));
}

TEST(FindGpus, AnOlderDriverOfTheSameMajorVersionWillDo) {
    EXPECT_EQ(surveyOf({.driverVersion = CUDART_VERSION / 1000 * 1000}).chosen, 0);
}

TEST(FindGpus, ADriverThatWasUpdatedWithNoRestart) {
    EXPECT_EQ(surveyOf({.onStart = cudaErrorSystemDriverMismatch}).whyNone,
              "CUDA does not start: " + named(cudaErrorSystemDriverMismatch));
}

TEST(FindGpus, NoDevice) {
    EXPECT_EQ(surveyOf({.gpus = {}}).whyNone, "the NVIDIA driver finds no GPU");
}

TEST(FindGpus, AGpuThatCannotBeUsed) {
    EXPECT_THAT(surveyOf({.gpus = {{.capability = 70}}}).whyNone, HasSubstr("too old"));
    EXPECT_EQ(surveyOf({.gpus = {{.capability = 75}}}).chosen, 0);
    EXPECT_THAT(surveyOf({.gpus = {{.cooperative = false}}}).whyNone, HasSubstr("cooperative"));
    EXPECT_EQ(surveyOf({.gpus = {{.onStart = cudaErrorDevicesUnavailable}}}).whyNone,
              "Fake cannot be used: " + named(cudaErrorDevicesUnavailable));
    EXPECT_EQ(surveyOf({.gpus = {{.capability = 120, .onLoad = cudaErrorUnsupportedPtxVersion}}}).whyNone,
              "Fake cannot be used: " + named(cudaErrorUnsupportedPtxVersion));
}

TEST(FindGpus, TheLargestThatWorksIsChosen) {
    const FakeGpu small{.name = "Small", .capability = 86, .processors = 20, .memory = 1000}, large{.processors = 100};
    const GpuSurvey survey = surveyOf({.gpus = {small, large}});
    EXPECT_EQ(survey.chosen, 1);
    ASSERT_EQ(survey.gpus.size(), 2);
    EXPECT_THAT(survey.gpus[0], testing::FieldsAre("Small", 86, 20, 1000, ""));

    EXPECT_EQ(surveyOf({.gpus = {small, {.processors = 100, .onStart = cudaErrorDevicesUnavailable}}}).chosen, 0);
    EXPECT_EQ(surveyOf({.gpus = {{.capability = 61, .processors = 100}, small}}).chosen, 1);
}

TEST(FindGpus, EachReasonIsGivenOnce) {
    const FakeGpu busy{.name = "Busy", .onStart = cudaErrorDevicesUnavailable};
    EXPECT_THAT(surveyOf({.gpus = {{.name = "Old", .capability = 61}, busy, busy}}).whyNone,
                testing::MatchesRegex("Old cannot be used: it is too old[^;]*; Busy cannot be used: [^;]*"));
}

TEST(FindGpus, AnyCallMayFail) {
    for (int failAt = 1; failAt <= 6; ++failAt)
        EXPECT_FALSE(surveyOf({.gpus = {{}, {}}, .failAt = failAt, .failureSticks = true}).chosen) << failAt;
    for (int failAt = 3; failAt <= 6; ++failAt)  // those that concern one GPU
        EXPECT_TRUE(surveyOf({.gpus = {{}, {}}, .failAt = failAt}).chosen) << failAt;
}

TEST(FreeMemory, IsThatOfTheGpuAskedFor) {
    const FakeCuda cuda({.gpus = {{.memory = 1000}, {.memory = 5000}, {.onStart = cudaErrorDevicesUnavailable}}});
    Queue queue(makeCudaDriver(1));
    const Buffer<Index> taken(queue, 100);
    EXPECT_EQ(freeMemoryOf(0), 1000);
    EXPECT_EQ(freeMemoryOf(1), 4600);
    EXPECT_THROW(freeMemoryOf(2), DeviceError);
}

}  // namespace
}  // namespace berm::test
