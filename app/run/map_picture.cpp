#include "app/run/map_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/input_error.hpp"
#include "app/files/output_file.hpp"
#include "app/site/site_map.hpp"
#include "app/site/volumes.hpp"
#include "render/cab/cab_canvas.hpp"

namespace berm {
namespace {

// The sheet is laid out in units of a thousandth of the map's longest side.
constexpr double kSide = 1000, kLeastHeight = 700;
constexpr Vec2 kMapCorner{125, 75};
constexpr double kKeyWidth = 290, kSwatch = 34, kFoot = 60;
constexpr Vec3 kInk{0.13, 0.13, 0.15}, kPaper{1};

// 1, 2 or 5 times a power of ten, and no more than `length`.
double roundStep(double length) {
    const double decade = std::pow(10.0, std::floor(std::log10(length)));
    return decade * (length >= 5 * decade ? 5 : length >= 2 * decade ? 2 : 1);
}

Vec3 colourOf(const std::array<std::uint8_t, 3>& bytes) {
    return Vec3(bytes[0], bytes[1], bytes[2]) / 255.0;
}

std::string quantity(double value, const char* unit) {
    return fmt::format("{:.{}f} {}", value, value < 1000 ? 1 : 0, unit);
}

class MapSheet {
public:
    MapSheet(const SiteMap& map, const Georeference& reference)
        : map_(map),
          reference_(reference),
          scale_(std::max(map.width, map.height) / kSide),
          mapSize_(Vec2(map.width, map.height) / scale_),
          key_(kMapCorner.x + std::max(mapSize_.x, 200.0) + 45),
          size_(key_ + kKeyWidth, kMapCorner.y + std::max(mapSize_.y, kLeastHeight) + kFoot),
          texture_({static_cast<int>(size_.x * scale_) + 1, static_cast<int>(size_.y * scale_) + 1},
                   render::Texture::Sampling::table),
          canvas_(texture_, scale_, Vec2(0), size_) {
        canvas_.clear(kPaper);
        paste();
        for (const int axis : {0, 1}) markCoordinates(axis);
        drawBearings();
    }

    void keyOfHeights() {
        canvas_.text("GROUND", {kMapCorner.x, 50}, 22, kInk);
        drawRamp(landColour, [&](double share) {
            return fmt::format("{:.2f} {}",
                               std::lerp(map_.lowest, map_.highest, share) / metresIn(reference_.heightUnit),
                               reference_.heightUnit == LengthUnit::metre ? "m" : "FT");
        });
    }

    void keyOfDepths(const Volumes& volumes) {
        canvas_.text("CUT AND FILL", {kMapCorner.x, 50}, 22, kInk);
        drawRamp([](double share) { return cutFillColour(2 * share - 1); },
                 [&](double share) {
                     const double depth = (2 * share - 1) * map_.range;
                     if (depth == 0) return std::string("ON GRADE");
                     return fmt::format("{} {:g} m", depth > 0 ? "CUT" : "FILL", std::abs(depth));
                 });
        const Vec2 swatch = Vec2(key_, kMapCorner.y + 338);
        for (int k = 1; k < 20; ++k)
            canvas_.line(swatch + Vec2(1, k), swatch + Vec2(kSwatch - 1, k), 2, colourOf(offDesignColour()));
        frame(swatch, {kSwatch, 20});
        canvas_.text("NO DESIGN", swatch + Vec2(kSwatch + 14, 16), 13, kInk);

        const double net = volumes.cut - volumes.fill;
        double y = kMapCorner.y + 400;
        for (const auto& [name, value] : std::initializer_list<std::pair<const char*, std::string>>{
                 {"CUT", quantity(volumes.cut, "m3")},
                 {"FILL", quantity(volumes.fill, "m3")},
                 {net >= 0 ? "SURPLUS" : "SHORT", quantity(std::abs(net), "m3")},
                 {"AREA", quantity(volumes.area, "m2")},
                 {"MOST CUT", fmt::format("{:.2f} m", volumes.deepestCut)},
                 {"MOST FILL", fmt::format("{:.2f} m", volumes.deepestFill)}}) {
            canvas_.text(name, {key_, y}, 14, kInk);
            canvas_.text(value, {key_ + kKeyWidth - 35, y}, 14, kInk, 1);
            y += 26;
        }
    }

    Picture picture() const {
        Picture picture{{static_cast<int>(size_.x * scale_), static_cast<int>(size_.y * scale_)}};
        for (int y = 0; y < picture.size.height; ++y) {
            for (int x = 0; x < picture.size.width; ++x)
                picture.rgb.insert(picture.rgb.end(), texture_.at(x, y).begin(), texture_.at(x, y).end() - 1);
        }
        return picture;
    }

private:
    void paste() {
        const glm::ivec2 corner(kMapCorner * scale_ + 0.5);
        const std::uint8_t* pixel = map_.rgb.data();
        for (int y = 0; y < map_.height; ++y) {
            for (int x = 0; x < map_.width; ++x, pixel += 3)
                texture_.at(corner.x + x, corner.y + y) = {pixel[0], pixel[1], pixel[2], 255};
        }
        frame(kMapCorner, mapSize_);
    }

    void frame(const Vec2& low, const Vec2& size) {
        const std::array<Vec2, 4> corners{low, low + Vec2(size.x, 0), low + size, low + Vec2(0, size.y)};
        for (std::size_t k = 0; k < 4; ++k) canvas_.line(corners.at(k), corners.at((k + 1) % 4), 1.2, kInk);
    }

    // In the file's own numbers, which are those on the job's drawings.
    void markCoordinates(int axis) {
        const double low = reference_.toOwn({map_.box.low, 0})[axis], high = reference_.toOwn({map_.box.high, 0})[axis];
        const double step = roundStep((high - low) * std::min(330 / mapSize_[axis], 1.0));
        const int digits = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
        const double bottom = kMapCorner.y + mapSize_.y, first = std::ceil(low / step);
        for (int k = 0; (first + k) * step <= high; ++k) {
            const double value = (first + k) * step, along = (value - low) / (high - low) * mapSize_[axis];
            const std::string label = fmt::format("{:.{}f} {}", value, digits, axis == 0 ? "E" : "N");
            if (axis == 0) {
                canvas_.line({kMapCorner.x + along, bottom}, {kMapCorner.x + along, bottom + 8}, 1.2, kInk);
                canvas_.text(label, {kMapCorner.x + along, bottom + 28}, 11, kInk, 0.5);
            } else {
                canvas_.line({kMapCorner.x - 8, bottom - along}, {kMapCorner.x, bottom - along}, 1.2, kInk);
                canvas_.text(label, {kMapCorner.x - 13, bottom - along + 5}, 11, kInk, 1);
            }
        }
    }

    // A scale bar and a north arrow.
    void drawBearings() {
        constexpr std::array<const char*, 4> kUnits{"METRES", "FEET", "US SURVEY FEET", "DEGREES"};
        const double perMetre = mapSize_.x / map_.box.size().x, length = roundStep(190 / perMetre);
        const Vec2 from(key_, kMapCorner.y + 640), to = from + Vec2(length * perMetre, 0);
        canvas_.line(from, to, 2, kInk);
        for (const Vec2& end : {from, to}) canvas_.line(end - Vec2(0, 6), end + Vec2(0, 6), 2, kInk);
        canvas_.text(fmt::format("{:g} m", length), (from + to) / 2.0 - Vec2(0, 13), 13, kInk, 0.5);
        canvas_.text(fmt::format("GRID IN {}", kUnits.at(static_cast<std::size_t>(reference_.unit))),
                     from + Vec2(0, 55), 11, kInk);

        const Vec2 tip(key_ + 235, kMapCorner.y + 595);
        for (const Vec2& tail : {Vec2(0, 50), Vec2(-8, 16), Vec2(8, 16)}) canvas_.line(tip, tip + tail, 2, kInk);
        canvas_.text("N", tip - Vec2(0, 10), 15, kInk, 0.5);
    }

    template <class Colour, class Label>
    void drawRamp(const Colour& colourAt, const Label& labelAt) {
        constexpr int kHeight = 280;
        const Vec2 top(key_, kMapCorner.y);
        for (int k = 1; k < kHeight; ++k)
            canvas_.line(top + Vec2(1, k), top + Vec2(kSwatch - 1, k), 2, colourOf(colourAt(1 - 1.0 * k / kHeight)));
        frame(top, {kSwatch, kHeight});
        for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
            const Vec2 at = top + Vec2(kSwatch, (1 - share) * kHeight);
            canvas_.line(at, at + Vec2(6, 0), 1.2, kInk);
            canvas_.text(labelAt(share), at + Vec2(14, 6), 13, kInk);
        }

        const Vec2 gap = top + Vec2(0, kHeight + 28);
        for (int k = 0; k < 3; ++k) canvas_.line(gap + Vec2(7 * k, 0), gap + Vec2(20 + 7 * k, 20), 1, Vec3(0.6));
        frame(gap, {kSwatch, 20});
        canvas_.text("NO DATA", gap + Vec2(kSwatch + 14, 16), 13, kInk);
    }

    const SiteMap& map_;
    const Georeference& reference_;
    double scale_;  // pixels to a unit
    Vec2 mapSize_;
    double key_;  // its left edge
    Vec2 size_;
    render::Texture texture_;
    render::Canvas canvas_;
};

// The design with some ground round it, or all the ground.
SiteBox partToShow(const Landform& ground, const Landform* design) {
    if (design == nullptr) return ground.box();
    const SiteBox shared = ground.box().within(design->box());
    return shared.grown(0.08 * std::max(shared.size().x, shared.size().y)).within(ground.box());
}

}  // namespace

void saveMapPicture(const Landform& ground, const Landform* design, const std::optional<SiteBox>& crop, int longestSide,
                    const std::filesystem::path& file, const OnProgress& progress) {
    const SiteBox box = crop ? crop->within(ground.box()) : partToShow(ground, design);
    if (box.empty()) throw InputError(ground.survey().file.string() + ": has no ground inside the crop");
    OutputFile out(file);
    const auto part = [&](double from) -> OnProgress {
        return [&progress, from](double done) {
            if (progress) progress(from + done / 2);
        };
    };
    const SiteMap map = drawSiteMap(ground, design, box, longestSide, design != nullptr ? part(0) : progress);
    MapSheet sheet(map, ground.georeference());
    if (design != nullptr) {
        sheet.keyOfDepths(measureVolumes(ground, *design, crop, part(0.5)));
    } else {
        sheet.keyOfHeights();
    }
    out.close();
    savePng(sheet.picture(), out.draft());
    out.publish();
}

}  // namespace berm
