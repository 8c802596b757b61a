#include <gtest/gtest.h>

#include "render/vulkan/gpu.hpp"

namespace berm::render {
namespace {

// The other tests expect no messages, which means something only if a mistake gives one.
TEST(Validation, CountsTwoWritesWithNoBarrierBetweenThem) {
    const auto log = std::make_shared<ValidationLog>();
    Gpu gpu({.validation = log}, nullptr);
    const Buffer buffer = gpu.makeBuffer(16, vk::BufferUsageFlagBits::eTransferDst);
    const Commands& commands = gpu.begin();
    commands.fillBuffer(*buffer.buffer, 0, 16, 1);
    EXPECT_EQ(log->messages, 0);
    testing::internal::CaptureStderr();
    commands.fillBuffer(*buffer.buffer, 0, 16, 2);
    EXPECT_NE(testing::internal::GetCapturedStderr().find("WRITE-AFTER-WRITE"), std::string::npos);
    EXPECT_EQ(log->messages, 1);
}

}  // namespace
}  // namespace berm::render
