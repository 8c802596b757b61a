// Brings a colour image of 8 or 10 bits a channel back to the host.
#pragma once

#include "render/vulkan/gpu.hpp"

namespace berm::render {

class Readback {
public:
    // Records the copy. The image must be laid out as a transfer's source.
    Readback(const Gpu& gpu, const Commands& commands, vk::Image image, vk::Format format, PixelSize size);

    // Once the commands have finished.
    Picture picture() const;

private:
    Buffer buffer_;
    PixelSize size_;
    vk::Format format_;
};

}  // namespace berm::render
