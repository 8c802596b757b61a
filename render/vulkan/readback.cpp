#include "render/vulkan/readback.hpp"

#include <cstring>

namespace berm::render {

Readback::Readback(const Gpu& gpu, const Commands& commands, vk::Image image, vk::Format format, PixelSize size)
    : buffer_(gpu.makeBuffer(vk::DeviceSize{4} * size.width * size.height, vk::BufferUsageFlagBits::eTransferDst)),
      size_(size),
      format_(format) {
    const vk::BufferImageCopy region{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                     .imageExtent = {extentOf(size).width, extentOf(size).height, 1}};
    commands.copyImageToBuffer(image, vk::ImageLayout::eTransferSrcOptimal, *buffer_.buffer, region);
    const vk::MemoryBarrier2 toHost{.srcStageMask = vk::PipelineStageFlagBits2::eTransfer,
                                    .srcAccessMask = vk::AccessFlagBits2::eTransferWrite,
                                    .dstStageMask = vk::PipelineStageFlagBits2::eHost,
                                    .dstAccessMask = vk::AccessFlagBits2::eHostRead};
    commands.pipelineBarrier2({.memoryBarrierCount = 1, .pMemoryBarriers = &toHost});
}

Picture Readback::picture() const {
    using enum vk::Format;
    const unsigned bits = format_ == eA2R10G10B10UnormPack32 || format_ == eA2B10G10R10UnormPack32 ? 10 : 8;
    const bool blueFirst = format_ == eB8G8R8A8Unorm || format_ == eA2R10G10B10UnormPack32;
    Picture picture{size_, std::vector<std::uint8_t>(buffer_.size / 4 * 3)};
    for (std::size_t k = 0; k < buffer_.size / 4; ++k) {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, buffer_.bytes + 4 * k, sizeof pixel);
        for (unsigned channel = 0; channel < 3; ++channel) {
            const unsigned place = blueFirst ? 2 - channel : channel;
            picture.rgb[3 * k + channel] = static_cast<std::uint8_t>(pixel >> (bits * place + bits - 8));
        }
    }
    return picture;
}

}  // namespace berm::render
