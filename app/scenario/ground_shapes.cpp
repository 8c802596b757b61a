#include "app/scenario/ground_shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/scenario/design_reader.hpp"
#include "app/site/grid_blocks.hpp"
#include "app/training/survey.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostShapes = 64;

struct GroundShape {
    Earthwork work;
    GridBlock samples;  // that it may change
    double cell = 0;    // m

    double over(int i, int j, double height) const {
        if (i < samples.first.x || j < samples.first.y || i >= samples.end.x || j >= samples.end.y) return height;
        return work.heightAt(Vec2(i, j) * cell, height).value_or(height);
    }
};

GroundShape readShape(const JsonValue& entry, const Model& model) {
    const Site& site = *model.site;
    Earthwork work = readEarthwork(entry, model);
    SiteBox box;
    for (const Vec2& corner : work.outline) box.add(corner);
    box = box.grown(sideWidth(work, site) + site.cell);
    const glm::ivec2 first(glm::max(box.low, Vec2(0)) / site.cell),
        last(glm::min(box.high, site.extent()) / site.cell + 1e-6);
    return {std::move(work), {first, last + 1}, site.cell};
}

class ShapedGround final : public WideGround {
public:
    ShapedGround(std::shared_ptr<const WideGround> ground, std::vector<GroundShape> shapes)
        : ground_(std::move(ground)), shapes_(std::move(shapes)) {}

    double height(int i, int j) const override { return shaped(i, j, ground_->height(i, j)); }
    double roughHeight(int i, int j) const override { return shaped(i, j, ground_->roughHeight(i, j)); }
    double roughSpacing() const override { return ground_->roughSpacing(); }

private:
    double shaped(int i, int j, double height) const {
        for (const GroundShape& shape : shapes_) height = shape.over(i, j, height);
        return height;
    }

    std::shared_ptr<const WideGround> ground_;
    std::vector<GroundShape> shapes_;
};

void shapeWideGround(const JsonValue& list, double depth, const Model& model, Site& site) {
    const std::shared_ptr<const WideGround> surveyed = site.wide;
    std::vector<GroundShape> shapes;
    for (const JsonValue& entry : list.items(0, kMostShapes)) {
        const Earthwork& work = shapes.emplace_back(readShape(entry, model)).work;
        for (const Vec2& corner : work.outline) site.rock = std::min(site.rock, work.floorAt(corner) - depth);
        site.wide = std::make_shared<const ShapedGround>(surveyed, shapes);
    }
}

}  // namespace

void shapeSite(const JsonValue& list, double depth, const Model& model, Site& site) {
    if (site.wide) return shapeWideGround(list, depth, model, site);
    if (static_cast<double>(site.columns) * site.rows > kMostGridSamples)
        list.fail(fmt::format("need a terrain of at most {} samples; set a larger \"cell\"", kMostGridSamples));
    site.heights.resize(static_cast<std::size_t>(site.columns) * site.rows);
    const double lowest = *std::min_element(site.heights.begin(), site.heights.end());

    for (const JsonValue& entry : list.items(0, kMostShapes)) {
        const GroundShape shape = readShape(entry, model);
        for (int j = shape.samples.first.y; j < shape.samples.end.y; ++j) {
            for (int i = shape.samples.first.x; i < shape.samples.end.x; ++i) {
                double& height = site.heights[static_cast<std::size_t>(j) * site.columns + i];
                height = shape.over(i, j, height);
            }
        }
    }
    site.rock += *std::min_element(site.heights.begin(), site.heights.end()) - lowest;
}

}  // namespace berm
