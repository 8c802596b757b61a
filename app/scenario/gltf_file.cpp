#include "app/scenario/gltf_file.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "app/files/input_error.hpp"
#include "app/files/sources.hpp"
#include "app/files/text_file.hpp"
#include "app/files/utf8.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;
using Bytes = std::vector<unsigned char>;

constexpr std::size_t kMostMegabytes = 64;
constexpr int kWidestImage = 4096, kDeepestNesting = 64;
constexpr std::size_t kMostTexels = 64 << 20;  // in all the images of a file
constexpr std::size_t kBinaryHeader = 20;      // bytes before the JSON of a .glb

bool readWhole(const fs::path& file, Bytes& bytes) {
    if (!isSourceFile(file)) return false;
    try {
        const std::string whole = readBytes(file, kMostMegabytes);
        bytes.assign(whole.begin(), whole.end());
        return true;
    } catch (const InputError&) {
        return false;
    }
}

// The name is what the file gives, since tinygltf is told of no folder.
bool readBeside(Bytes* bytes, std::string* problem, const std::string& name, void* folder) {
    const fs::path path = fs::path(name).lexically_normal();
    const bool local =
        path.is_relative() && !path.empty() && *path.begin() != ".." && name.find(':') == std::string::npos;
    if (local && readWhole(*static_cast<const fs::path*>(folder) / path, *bytes)) return true;
    *problem += "it must be a file of at most 64 MB, in or below the same folder";
    return false;
}

bool decode(tinygltf::Image* image, int index, std::string* problem, std::string* /*warning*/, int /*width*/,
            int /*height*/, const unsigned char* bytes, int size, void* texelsSoFar) {
    int width = 0, height = 0, channels = 0;
    std::size_t& texels = *static_cast<std::size_t*>(texelsSoFar);
    const bool fits = stbi_info_from_memory(bytes, size, &width, &height, &channels) != 0 &&
                      std::min(width, height) > 0 && std::max(width, height) <= kWidestImage;
    if (fits) texels += static_cast<std::size_t>(width) * height;
    unsigned char* pixels =
        fits && texels <= kMostTexels ? stbi_load_from_memory(bytes, size, &width, &height, &channels, 4) : nullptr;
    if (pixels == nullptr) {
        *problem += fmt::format(
            "images[{}] must be a whole PNG or JPEG of at most {} pixels a side, and all together at most 64 "
            "megapixels",
            index, kWidestImage);
        return false;
    }
    image->width = width;
    image->height = height;
    image->image.assign(pixels, pixels + 4 * static_cast<std::size_t>(width) * height);
    stbi_image_free(pixels);
    return true;
}

// tinygltf reads nested values by recursion.
bool nestsTooDeeply(const unsigned char* json, std::size_t size) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t k = 0; k < size && depth <= kDeepestNesting; ++k) {
        if (json[k] == '"') quoted = !quoted;
        if (!quoted) depth += (json[k] == '[' || json[k] == '{') - (json[k] == ']' || json[k] == '}');
        if (json[k] == '\\') ++k;
    }
    return depth > kDeepestNesting;
}

// A normalised whole number stands for its share of the largest.
template <class Number>
double load(const unsigned char* bytes, bool normalised = false) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return normalised ? std::max(1.0 * number / std::numeric_limits<Number>::max(), -1.0) : number;
}

double component(const unsigned char* bytes, const tinygltf::Accessor& accessor) {
    switch (accessor.componentType) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return load<std::int8_t>(bytes, accessor.normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return load<std::uint8_t>(bytes, accessor.normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return load<std::int16_t>(bytes, accessor.normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return load<std::uint16_t>(bytes, accessor.normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return load<std::uint32_t>(bytes);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return load<float>(bytes);
        default:
            return std::numeric_limits<double>::quiet_NaN();
    }
}

bool holds(const tinygltf::Buffer& buffer, const tinygltf::BufferView& view) {
    return view.byteOffset <= buffer.data.size() && view.byteLength <= buffer.data.size() - view.byteOffset;
}

// tinygltf hands over an image that is inside a buffer without checking that the buffer holds it.
struct Decoding {
    const tinygltf::Model& model;
    std::size_t texels = 0;
};

bool decodeIfHeld(tinygltf::Image* image, int index, std::string* problem, std::string* warning, int width, int height,
                  const unsigned char* bytes, int size, void* state) {
    auto& [model, texels] = *static_cast<Decoding*>(state);
    if (image->bufferView >= 0) {
        const tinygltf::BufferView& view = model.bufferViews.at(image->bufferView);
        if (!holds(model.buffers.at(view.buffer), view)) size = 0;
    }
    return decode(image, index, problem, warning, width, height, bytes, size, &texels);
}

}  // namespace

GltfFile::GltfFile(const fs::path& file) : file_(file) {
    Bytes bytes;
    if (!readWhole(file, bytes) || bytes.empty()) fail("must be a file that can be read, of 1 byte to 64 MB");
    const bool binary = bytes.size() >= 4 && std::memcmp(bytes.data(), "glTF", 4) == 0;
    std::size_t start = 0, length = bytes.size();
    if (binary) {
        if (bytes.size() < kBinaryHeader || load<std::uint32_t>(&bytes[8]) > bytes.size()) fail("is cut short");
        start = kBinaryHeader;
        length = std::min<std::size_t>(load<std::uint32_t>(&bytes[12]), bytes.size() - start);
    }
    if (nestsTooDeeply(bytes.data() + start, length))
        fail(fmt::format("is too deeply nested; it may be at most {} deep", kDeepestNesting));
    const auto size = static_cast<unsigned>(bytes.size());
    bytes.resize(bytes.size() + 8);  // tinygltf lets a last chunk claim up to its header's size more than there is

    fs::path folder = file.parent_path();
    Decoding decoding{model_};
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({[](const std::string&, void*) { return true; },
                           [](const std::string& name, void*) { return name; }, readBeside, nullptr, &folder});
    loader.SetImageLoader(decodeIfHeld, &decoding);
    std::string problem, warning;
    bool loaded = false;
    try {
        loaded = binary ? loader.LoadBinaryFromMemory(&model_, &problem, &warning, bytes.data(), size)
                        : loader.LoadASCIIFromString(&model_, &problem, &warning,
                                                     reinterpret_cast<const char*>(bytes.data()), size, "");
    } catch (const std::exception& error) {
        problem = error.what();
    }
    if (!loaded)
        fail("is not a whole glTF 2.0 file: " + problem.substr(0, std::min<std::size_t>(problem.find('\n'), 240)));
    for (const std::string& needed : model_.extensionsRequired) {
        if (needed != "KHR_mesh_quantization")
            fail("needs the extension " + needed.substr(0, 60) + "; export it without");
    }
}

std::vector<glm::dvec4> GltfFile::elements(int accessor) const {
    const tinygltf::Accessor& given = item(model_.accessors, accessor, "accessors");
    const auto refuse = [&](std::string_view problem) { fail(fmt::format("accessors[{}] {}", accessor, problem)); };
    if (given.sparse.isSparse) refuse("is sparse; export it without sparse accessors");
    const tinygltf::BufferView& view = item(model_.bufferViews, given.bufferView, "bufferViews");
    const tinygltf::Buffer& buffer = item(model_.buffers, view.buffer, "buffers");
    const int each = tinygltf::GetComponentSizeInBytes(given.componentType);
    const int components = tinygltf::GetNumComponentsInType(given.type), stride = given.ByteStride(view);
    if (each < 1 || components < 1 || components > 4 || stride < 1) refuse("must hold numbers or vectors");
    if (!holds(buffer, view) || given.count < 1 || given.count > view.byteLength ||
        given.byteOffset > view.byteLength ||
        given.byteOffset + (given.count - 1) * stride + each * components > view.byteLength) {
        refuse("is empty, or runs past the end of its buffer");
    }
    if (given.count > 3'000'000) refuse("has more than 3000000 elements");
    std::vector<glm::dvec4> values(given.count, glm::dvec4(1));
    for (std::size_t k = 0; k < given.count; ++k) {
        for (int n = 0; n < components; ++n) {
            values[k][n] = component(&buffer.data[view.byteOffset + given.byteOffset + k * stride + n * each], given);
            if (!std::isfinite(values[k][n])) refuse("holds something that is not a number");
        }
    }
    return values;
}

void GltfFile::fail(std::string_view problem) const {
    throw InputError(fmt::format("{}: {}", file_.string(), mendedUtf8(std::string(problem))));
}

}  // namespace berm
