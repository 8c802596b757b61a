#include "app/site/photo_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/wording.hpp"
#include "app/site/grid_raster.hpp"
#include "app/site/image_file.hpp"
#include "app/site/readers.hpp"
#include "app/site/sidecars.hpp"

namespace berm {
namespace {

constexpr int kMostPixelsASide = 500'000;
constexpr double kMostPixels = 20e9;
constexpr int kMesh = 32;  // cells a side, at whose corners the projection is worked out; it is bilinear between

using Colour = glm::vec4;  // 0 to 255, with red, green and blue times alpha

bool holdsColours(const ImageFacts& facts) {
    return !facts.floating && (facts.coloured || facts.bits <= 8);
}

// Between a photo's pixels and the ground's site metres.
struct Placement {
    GeoTransform transform{};
    Georeference own, ground;

    void toGround(std::span<Vec3> points) const {
        const GeoTransform& t = transform;
        for (Vec3& p : points) p = own.toMetres({t[0] + t[1] * p.x + t[2] * p.y, t[3] + t[4] * p.x + t[5] * p.y, 0});
        reproject(points, own, ground);
    }

    void toPixels(std::span<Vec3> points) const {
        const GeoTransform& t = transform;
        reproject(points, ground, own);
        for (Vec3& point : points) {
            const Vec3 p = own.toOwn(point) - Vec3(t[0], t[3], 0);
            point = Vec3(t[5] * p.x - t[2] * p.y, t[1] * p.y - t[4] * p.x, 0) / (t[1] * t[5] - t[2] * t[4]);
        }
    }
};

Placement placePhoto(const ImageFile& image, const Georeference& ground, const SiteBox& unplaced,
                     std::vector<std::string>& notes) {
    const ImageFacts& facts = image.facts();
    const ImageLevel& full = facts.levels[0];
    if (!facts.transform) {
        notes.emplace_back(
            "The photo does not say where it is, so it is stretched over the ground; a world file "
            "beside it would place it.");
        const Vec2 pixel = unplaced.size() / Vec2(full.width, full.height);
        return {{unplaced.low.x, pixel.x, 0, unplaced.high.y, 0, -pixel.y}};
    }
    SurveyFile photo{.file = image.path()};
    const SiteBox edges = ownEdges(*facts.transform, full);
    SurveyOptions options{.spell = [](std::string_view) { return "a .prj file"; }};
    if (facts.system.empty() && !findSidecar(image.path(), {".prj"}) && ground.unit != LengthUnit::degree &&
        !ground.system.empty() && looksLikeDegrees(*facts.transform, edges)) {
        options.unit = LengthUnit::degree;
        notes.emplace_back("The photo names no coordinate system, and is taken to be in degrees on WGS 84.");
    }
    settleReference(photo, {.system = facts.system}, options, edges.low, edges.high);
    if (!photo.georeference.unitStated) {
        notes.emplace_back("The photo names no coordinate system, and is taken to be in the ground's.");
        return {*facts.transform, ground, ground};
    }
    if (photo.georeference.unit == LengthUnit::degree && ground.system.empty()) {
        image.fail("is in degrees, and the ground names no coordinate system to bring it into; give the ground one");
    }
    if (photo.georeference.system != ground.system && systemsDiffer(photo.georeference, ground)) {
        notes.push_back(fmt::format("The photo is brought from {} into the ground's coordinate system.",
                                    inQuotes(photo.georeference.systemName)));
    }
    return {*facts.transform, photo.georeference, ground};
}

std::vector<Vec3> meshOver(const SiteBox& box) {
    std::vector<Vec3> mesh;
    for (int j = 0; j <= kMesh; ++j) {
        for (int i = 0; i <= kMesh; ++i) mesh.emplace_back(box.low + box.size() * Vec2(i, j) / (1.0 * kMesh), 0);
    }
    return mesh;
}

SiteBox boundsOf(const std::vector<Vec3>& points) {
    SiteBox box;
    for (const Vec3& point : points) {
        if (!std::isnan(point.x)) box.add(point);
    }
    return box;
}

// `at` runs from 0 to 1 each way.
Vec2 onMesh(const std::vector<Vec3>& mesh, const Vec2& at) {
    const glm::ivec2 cell(at * (1.0 * kMesh));
    const Vec2 t = at * (1.0 * kMesh) - Vec2(cell);
    const Vec3* south = &mesh[cell.y * (kMesh + 1) + cell.x];
    const Vec3* north = south + kMesh + 1;
    return glm::mix(glm::mix(south[0], south[1], t.x), glm::mix(north[0], north[1], t.x), t.y);
}

Colour weighted(const std::uint8_t* rgba) {
    return {glm::vec3(rgba[0], rgba[1], rgba[2]) * (rgba[3] / 255.0F), rgba[3]};
}

void store(const Colour& colour, std::uint8_t* rgba) {
    for (int c = 0; c < 3; ++c)
        rgba[c] = colour.a > 0 ? static_cast<std::uint8_t>(std::lrint(colour[c] * 255 / colour.a)) : 0;
    rgba[3] = static_cast<std::uint8_t>(std::lrint(colour.a));
}

// A part of the photo, in the file's order and at no more than the size that is needed.
class Cutting {
public:
    // `pixels` are of the full image, and `shrink` of them may make one.
    Cutting(const ImageFile& file, const SiteBox& pixels, const Vec2& shrink) {
        const std::vector<ImageLevel>& levels = file.facts().levels;
        const auto share = [&](int k) {
            return Vec2(levels[k].width, levels[k].height) / Vec2(levels[0].width, levels[0].height);
        };
        int level = static_cast<int>(levels.size()) - 1;
        while (level > 0 && std::min(share(level).x * shrink.x, share(level).y * shrink.y) < 0.99) --level;
        const glm::ivec2 low(pixels.low * share(level));
        const glm::ivec2 high =
            glm::min(glm::ivec2(glm::ceil(pixels.high * share(level))), {levels[level].width, levels[level].height});
        const glm::ivec2 size = glm::max(high - low, 1);
        size_ = glm::ivec2(glm::clamp(glm::ceil(Vec2(size) / (shrink * share(level))), Vec2(1), Vec2(size)));
        corner_ = Vec2(low) / share(level);
        scale_ = share(level) * Vec2(size_) / Vec2(size);
        readMeans(file, level, {low.x, low.y, size.x, size.y});
    }

    // At a place in the full image.
    Colour at(const Vec2& pixel) const {
        const Vec2 place = glm::clamp((pixel - corner_) * scale_ - 0.5, Vec2(0), Vec2(size_ - 1));
        const glm::ivec2 a(place), b = glm::min(a + 1, size_ - 1);
        const glm::vec2 t(place - Vec2(a));
        const auto get = [&](int x, int y) {
            return weighted(&rgba_[4 * (static_cast<std::size_t>(y) * size_.x + x)]);
        };
        return glm::mix(glm::mix(get(a.x, a.y), get(b.x, a.y), t.x), glm::mix(get(a.x, b.y), get(b.x, b.y), t.x), t.y);
    }

private:
    using Sum = std::array<std::uint64_t, 5>;  // red, green and blue times alpha; alpha; pixels

    // From the top down, since a JPEG or a PNG can be read no other way.
    void readMeans(const ImageFile& file, int level, const PixelBox& box) {
        const ImageLevel shape = file.facts().levels[level];
        const int across =
            shape.blockWidth >= shape.width ? shape.width : shape.blockWidth * std::max(1, 256 / shape.blockWidth);
        const int down =
            std::min(shape.blockHeight * std::max(1, 16 / shape.blockHeight), std::max(1, (1 << 22) / across));
        const std::unique_ptr<GdalImage> image = file.open();
        rgba_.resize(4 * static_cast<std::size_t>(size_.x) * size_.y);
        std::vector<std::uint8_t> read;
        for (int y = box.y, nextY = 0; y < box.y + box.height; y = nextY) {
            nextY = std::min((y / down + 1) * down, box.y + box.height);
            sums_.resize(static_cast<std::size_t>(binOf(nextY - 1 - box.y, box.height, size_.y) + 1 - rowsDone_) *
                         size_.x);
            for (int x = box.x, nextX = 0; x < box.x + box.width; x = nextX) {
                nextX = std::min((x / across + 1) * across, box.x + box.width);
                const PixelBox piece{x, y, nextX - x, nextY - y};
                read.resize(4 * piece.count());
                file.attempt([&] { image->readColours(level, piece, read.data()); });
                addUp(box, piece, read.data());
            }
            if (down >= shape.blockHeight) image->forget(level);
            finishRows(nextY == box.y + box.height ? size_.y : binOf(nextY - box.y, box.height, size_.y));
        }
    }

    static int binOf(int pixel, int pixels, int bins) { return static_cast<int>((pixel + 0.5) * bins / pixels); }

    void addUp(const PixelBox& box, const PixelBox& piece, const std::uint8_t* rgba) {
        std::vector<int> columns(piece.width);
        for (int x = 0; x < piece.width; ++x) columns[x] = binOf(piece.x + x - box.x, box.width, size_.x);
        for (int y = piece.y; y < piece.y + piece.height; ++y) {
            Sum* row = &sums_[static_cast<std::size_t>(binOf(y - box.y, box.height, size_.y) - rowsDone_) * size_.x];
            for (const int column : columns) {
                std::uint64_t* sum = row[column].data();
                for (int c = 0; c < 3; ++c) sum[c] += std::uint64_t{rgba[c]} * rgba[3];
                sum[3] += rgba[3];
                ++sum[4];
                rgba += 4;
            }
        }
    }

    void finishRows(int end) {
        const std::size_t count = static_cast<std::size_t>(end - rowsDone_) * size_.x;
        std::uint8_t* rgba = rgba_.data() + 4 * static_cast<std::size_t>(rowsDone_) * size_.x;
        for (std::size_t k = 0; k < count; ++k, rgba += 4) {
            const Sum& sum = sums_[k];
            if (sum[3] == 0) continue;
            for (int c = 0; c < 3; ++c) rgba[c] = static_cast<std::uint8_t>((sum[c] + sum[3] / 2) / sum[3]);
            rgba[3] = static_cast<std::uint8_t>(sum[3] / sum[4]);
        }
        sums_.erase(sums_.begin(), sums_.begin() + static_cast<std::ptrdiff_t>(count));
        rowsDone_ = end;
    }

    glm::ivec2 size_{0};
    Vec2 corner_{0}, scale_{1};  // from the full image's pixels to these
    std::vector<std::uint8_t> rgba_;
    std::vector<Sum> sums_;  // of the rows that are begun and not done
    int rowsDone_ = 0;
};

std::string describe(const SiteBox& box) {
    return fmt::format("east {:.0f} to {:.0f} and north {:.0f} to {:.0f} m", box.low.x, box.high.x, box.low.y,
                       box.high.y);
}

// The full image's pixels that a step of a metre covers, along its rows and down its columns.
Vec2 pixelsInMetre(const std::vector<Vec3>& mesh, const SiteBox& box) {
    const Vec2 middle = onMesh(mesh, Vec2(0.5));
    const Vec2 east = (onMesh(mesh, {0.75, 0.5}) - middle) / (box.size().x / 4);
    const Vec2 north = (onMesh(mesh, {0.5, 0.75}) - middle) / (box.size().y / 4);
    return {std::hypot(east.x, north.x), std::hypot(east.y, north.y)};
}

}  // namespace

PhotoLayer readPhoto(const std::filesystem::path& file, const Georeference& ground, const SiteBox& box, int most,
                     const SiteBox& unplaced, std::vector<std::string>& notes) {
    const ImageFile image(file);
    if (!holdsColours(image.facts()))
        image.fail("holds heights or other measures; a photo must be in colour or 8-bit grey");
    image.checkSize(kMostPixelsASide, kMostPixels);
    const Placement placement = placePhoto(image, ground, unplaced, notes);
    const SiteBox whole{Vec2(0), Vec2(image.facts().levels[0].width, image.facts().levels[0].height)};

    std::vector<Vec3> mesh = meshOver(whole);
    placement.toGround(mesh);
    const SiteBox covered = boundsOf(mesh), shown = covered.within(box);
    if (!shown.empty()) {
        mesh = meshOver(shown);
        placement.toPixels(mesh);
    }
    const SiteBox pixels = boundsOf(mesh).grown(1).within(whole);
    const Vec2 density = pixelsInMetre(mesh, shown);
    if (shown.empty() || pixels.empty() || !std::isfinite(density.x + density.y)) {
        image.fail(fmt::format("lies off the ground: it covers {}, and is wanted over {}. Check its coordinate system",
                               covered.empty() ? "nothing" : describe(covered), describe(box)));
    }

    const double perMetre = std::min(std::max(density.x, density.y), most / std::max(shown.size().x, shown.size().y));
    const glm::ivec2 size = glm::max(glm::ivec2(glm::round(shown.size() * perMetre)), 1);
    const Cutting cutting(image, pixels, density / perMetre);
    PhotoLayer layer{size.x, size.y, shown.low, shown.high,
                     std::vector<std::uint8_t>(4 * static_cast<std::size_t>(size.x) * size.y)};
    std::uint8_t* rgba = layer.rgba.data();
    for (int j = 0; j < size.y; ++j) {
        for (int i = 0; i < size.x; ++i, rgba += 4) {
            const Vec2 pixel = onMesh(mesh, (Vec2(i, j) + 0.5) / Vec2(size));
            if (whole.holds(pixel)) store(cutting.at(pixel), rgba);
        }
    }
    return layer;
}

bool looksLikePhoto(const std::filesystem::path& file) {
    try {
        return startsLikeImage(file) && holdsColours(peekAtImage(file));
    } catch (const std::exception&) {
        return false;
    }
}

}  // namespace berm
