#include <gmock/gmock.h>

#include "render/vulkan/readback.hpp"

namespace berm::render {
namespace {

TEST(WindowFormats, EachIsReadBackAsRedGreenAndBlue) {
    using enum vk::Format;
    using Usage = vk::ImageUsageFlagBits;
    using Layout = vk::ImageLayout;
    Gpu gpu({}, nullptr);
    for (const vk::Format format : {eB8G8R8A8Unorm, eR8G8B8A8Unorm, eA2B10G10R10UnormPack32, eA2R10G10B10UnormPack32}) {
        const Image image = gpu.makeImage({{1, 1}, format, Usage::eTransferDst | Usage::eTransferSrc});
        const Commands& commands = gpu.begin();
        transition(commands, *image.image, Layout::eUndefined, Layout::eTransferDstOptimal);
        commands.clearColorImage(*image.image, Layout::eTransferDstOptimal, {std::array{1.0F, 0.6F, 0.2F, 1.0F}},
                                 vk::ImageSubresourceRange{vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1});
        transition(commands, *image.image, Layout::eTransferDstOptimal, Layout::eTransferSrcOptimal);
        const Readback readback(gpu, commands, *image.image, format, {1, 1});
        gpu.submit();
        gpu.finish();
        EXPECT_THAT(readback.picture().rgb, testing::ElementsAre(255, 153, 51)) << static_cast<int>(format);
    }
}

}  // namespace
}  // namespace berm::render
