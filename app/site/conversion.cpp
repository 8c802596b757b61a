#include "app/site/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/site/face_index.hpp"
#include "app/site/writers.hpp"

namespace berm {
namespace {

Tin partOf(const Landform& surface, const SiteBox& box) {
    constexpr auto kUnused = static_cast<std::uint32_t>(-1);
    const Tin& whole = *surface.tin();
    std::vector<std::uint32_t> faces, numbers(whole.points.size(), kUnused);
    surface.faceIndex().find(box, faces);
    std::sort(faces.begin(), faces.end());
    Tin part;
    for (const std::uint32_t face : faces) {
        for (std::uint32_t& point : part.faces.emplace_back(whole.faces[face])) {
            if (numbers[point] == kUnused) {
                numbers[point] = static_cast<std::uint32_t>(part.points.size());
                part.points.push_back(whole.points[point]);
            }
            point = numbers[point];
        }
    }
    return part;
}

// A round size that shows a TIN's usual triangle, unless that makes too many cells.
double cellFor(const Landform& surface, const SiteBox& box) {
    if (surface.tin() == nullptr) return surface.spacing();
    const double side = std::sqrt(box.size().x * box.size().y);
    const double wanted = std::clamp(surface.spacing() / 4, side / 2000, side / 200);
    const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
    return decade * (wanted >= 5 * decade ? 5 : wanted >= 2 * decade ? 2 : 1);
}

Lattice latticeFor(const Landform& surface, const SiteBox& box, std::optional<double> cell) {
    const std::optional<Lattice> own = cell ? std::nullopt : surface.lattice();
    const Vec2 spacing = own ? own->spacing : Vec2(cell.value_or(cellFor(surface, box)));
    const Vec2 corner = own ? own->edges().low : Vec2(0);
    const Vec2 first = glm::floor((box.low - corner) / spacing + 1e-6);
    const Vec2 count = glm::max(glm::ceil((box.high - corner) / spacing - 1e-6) - first, Vec2(2));
    if (count.x * count.y > kMostGridSamples) {
        throw InputError(
            fmt::format("{}: would give {:.0f} x {:.0f} cells, and at most {:.0f} are written; crop it, or "
                        "choose a larger cell",
                        surface.survey().file.string(), count.x, count.y, kMostGridSamples));
    }
    return {static_cast<int>(count.x), static_cast<int>(count.y), corner + (first + 0.5) * spacing, spacing};
}

}  // namespace

void convertSurface(const Landform& surface, const std::optional<SiteBox>& crop, std::optional<double> cell,
                    const std::filesystem::path& file, const OnProgress& progress) {
    const SiteBox box = surface.box().within(crop.value_or(surface.box()));
    const std::string nothing = surface.survey().file.string() + ": has no heights inside the crop";
    if (box.empty()) throw InputError(nothing);
    if (surface.tin() != nullptr && !cell && lowerCase(file.extension().string()) == ".xml") {
        const Tin part = partOf(surface, box);
        if (part.faces.empty()) throw InputError(nothing);
        return writeLandXml(part, surface.georeference(), file.stem().string(), file);
    }
    const HeightGrid grid = surface.sample(latticeFor(surface, box, cell), progress);
    if (std::all_of(grid.heights.begin(), grid.heights.end(), [](double height) { return std::isnan(height); }))
        throw InputError(nothing);
    writeSurface(grid, surface.georeference(), file);
}

}  // namespace berm
