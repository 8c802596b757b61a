#include "render/common/picture.hpp"

#include <stb_image_write.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace berm {

void savePng(const Picture& picture, const std::filesystem::path& file) {
    // Written through a stream, since stb's own file writer does not notice a full disk.
    std::ofstream out(file, std::ios::binary);
    const auto write = [](void* stream, void* bytes, int count) {
        static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), count);
    };
    const int encoded =
        stbi_write_png_to_func(write, &out, picture.size.width, picture.size.height, 3, picture.rgb.data(), 0);
    out.close();
    if (encoded == 0 || !out)
        throw std::system_error(errno, std::generic_category(), file.string() + ": cannot write the picture");
}

}  // namespace berm
