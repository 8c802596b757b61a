#include "app/site/landform.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "app/files/input_error.hpp"
#include "app/site/face_index.hpp"
#include "app/site/grid_blocks.hpp"
#include "app/site/line_up.hpp"
#include "app/site/raster_sampler.hpp"

namespace berm {
namespace {

SiteBox boxOf(const Tin& tin) {
    SiteBox box;
    for (const auto& face : tin.faces) {
        for (const std::uint32_t point : face) box.add(Vec2(tin.points[point]));
    }
    return box;
}

SiteBox boxOf(const SurveyFile& survey) {
    const SiteBox box = survey.raster ? survey.raster->lattice().edges() : boxOf(*survey.tin);
    if (box.empty()) throw InputError(survey.file.string() + ": has no surface: its faces cover no ground");
    return box;
}

std::shared_ptr<const Tin> moved(Tin tin, const LineUp& lineUp) {
    lineUp.toGround(tin.points);
    const auto lost = [&](std::uint32_t point) { return !std::isfinite(tin.points[point].x + tin.points[point].z); };
    std::erase_if(tin.faces, [&](const auto& face) { return std::any_of(face.begin(), face.end(), lost); });
    return std::make_shared<const Tin>(std::move(tin));
}

// The median of the shortest edges of some faces, evenly spread.
double usualEdge(const Tin& tin) {
    std::vector<double> edges;
    for (std::size_t face = 0; face < tin.faces.size(); face += tin.faces.size() / 2000 + 1) {
        const auto& [a, b, c] = FacePlane(tin, face).corners;
        edges.push_back(std::min({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)}));
    }
    std::sort(edges.begin(), edges.end());
    return edges.empty() ? 1 : edges[edges.size() / 2];
}

void paint(const FacePlane& facet, HeightGrid& grid) {
    const auto samples = [](const Vec2& span, double first, double spacing, int count) {
        const Vec2 index = glm::clamp((span - first) / spacing, -1.0, 1.0 * count);
        return glm::ivec2(std::max(std::ceil(index.x), 0.0), std::min(std::floor(index.y), count - 1.0));
    };
    const SiteBox box = facet.box().grown(1e-6);
    const glm::ivec2 rows = samples({box.low.y, box.high.y}, grid.first.y, grid.spacing.y, grid.rows);
    for (int j = rows.x; j <= rows.y; ++j) {
        const double y = grid.first.y + j * grid.spacing.y;
        const glm::ivec2 columns = samples(facet.spanAt(y), grid.first.x, grid.spacing.x, grid.columns);
        double* row = &grid.heights[static_cast<std::size_t>(j) * grid.columns];
        for (int i = columns.x; i <= columns.y; ++i) {
            if (std::isnan(row[i])) row[i] = facet.heightAt({grid.first.x + i * grid.spacing.x, y});
        }
    }
}

}  // namespace

struct Landform::Parts {
    SurveyFile survey;
    Georeference georeference;
    SiteBox box;
    double spacing = 0;

    std::shared_ptr<const Tin> tin;
    mutable std::once_flag indexed;
    mutable std::optional<FaceIndex> index;

    std::optional<RasterSampler> sampler;
    std::optional<LineUp> lineUp;  // of a grid that has to be moved

    Parts(SurveyFile given, const Landform* ground, const SurveyOptions& options)
        : survey(std::move(given)),
          georeference(ground != nullptr ? ground->georeference() : survey.georeference),
          box(boxOf(survey)),
          tin(survey.tin) {
        if (ground != nullptr) lineUp.emplace(survey, box, options, ground->survey(), ground->box());
        if (lineUp && !lineUp->moves()) lineUp.reset();
        if (survey.raster) {
            sampler.emplace(survey.raster);
            spacing = std::min(sampler->lattice().spacing.x, sampler->lattice().spacing.y);
            if (!lineUp) return;
            box = lineUp->box();
            spacing /= glm::distance(lineUp->toSurvey(box.middle()), lineUp->toSurvey(box.middle() + Vec2(1, 0)));
            return;
        }
        if (lineUp) {
            tin = moved(*tin, *lineUp);
            box = boxOf(*tin);
        }
        spacing = usualEdge(*tin);
    }
};

Landform::Landform(SurveyFile survey)
    : parts_(std::make_shared<const Parts>(std::move(survey), nullptr, SurveyOptions())) {}

Landform::Landform(SurveyFile survey, const Landform& ground, const SurveyOptions& options)
    : parts_(std::make_shared<const Parts>(std::move(survey), &ground, options)) {}

const SurveyFile& Landform::survey() const {
    return parts_->survey;
}

const Georeference& Landform::georeference() const {
    return parts_->georeference;
}

SiteBox Landform::box() const {
    return parts_->box;
}

double Landform::spacing() const {
    return parts_->spacing;
}

const Tin* Landform::tin() const {
    return parts_->tin.get();
}

const FaceIndex& Landform::faceIndex() const {
    std::call_once(parts_->indexed, [&] { parts_->index.emplace(*parts_->tin); });
    return *parts_->index;
}

std::optional<Lattice> Landform::lattice() const {
    if (!parts_->sampler || parts_->lineUp) return std::nullopt;
    return parts_->sampler->lattice();
}

double Landform::heightAt(const Vec2& point) const {
    if (const auto& sampler = parts_->sampler) {
        const auto& lineUp = parts_->lineUp;
        return lineUp ? lineUp->groundHeight(point, sampler->heightAt(lineUp->toSurvey(point)))
                      : sampler->heightAt(point);
    }
    thread_local std::vector<std::uint32_t> near;
    faceIndex().find({point, point}, near);
    for (const std::uint32_t face : near) {
        if (const FacePlane facet(*parts_->tin, face); facet.holds(point)) return facet.heightAt(point);
    }
    return std::nan("");
}

HeightGrid Landform::sample(const Lattice& lattice, const OnProgress& progress) const {
    HeightGrid grid = unmeasured(lattice);
    if (grid.heights.empty()) return grid;
    if (parts_->tin) {
        std::vector<std::uint32_t> near;
        faceIndex().find(lattice.edges(), near);
        for (std::size_t k = 0; k < near.size(); ++k) {
            if (progress && k % 4096 == 0) progress(static_cast<double>(k) / static_cast<double>(near.size()));
            paint(FacePlane(*parts_->tin, near[k]), grid);
        }
    } else if (const auto& lineUp = parts_->lineUp) {
        parts_->sampler->sample(
            grid, [&](const Vec2& place) { return lineUp->toSurvey(place); }, progress);
        double* height = grid.heights.data();
        for (int j = 0; j < grid.rows; ++j) {
            for (int i = 0; i < grid.columns; ++i, ++height)
                *height = lineUp->groundHeight(lattice.place(i, j), *height);
        }
    } else {
        parts_->sampler->sample(grid, {}, progress);
    }
    return grid;
}

}  // namespace berm
