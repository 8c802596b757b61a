// A dozer on ground that a formula gives, with a design that another gives.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "app/scenario/json_reader.hpp"
#include "app/scenario/scenario.hpp"
#include "tests/physics/terrain/sites.hpp"

namespace berm::test {

using Formula = std::function<double(double x, double y)>;

// It has a hole where `covers` is false.
class FormulaSurface : public DesignSurface {
public:
    explicit FormulaSurface(Formula height, std::function<bool(const Vec2&)> covers = {})
        : height_(std::move(height)), covers_(std::move(covers)) {}

    std::optional<double> heightAt(const Vec2& point) const override {
        return !covers_ || covers_(point) ? std::optional(nearestHeight(point)) : std::nullopt;
    }
    double nearestHeight(const Vec2& point) const override { return height_(point.x, point.y); }

private:
    Formula height_;
    std::function<bool(const Vec2&)> covers_;
};

inline std::vector<Vec2> boxOutline(const Vec2& low, const Vec2& high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

inline Scenario scenarioOf(const std::string& text) {
    return readScenario(JsonValue::parse(text, "dozer.json"));
}

// The scenario's own model, on other ground.
inline std::shared_ptr<Model> onGround(const Scenario& scenario, const Formula& ground) {
    auto model = std::make_shared<Model>(*scenario.model);
    model->site = shapedSite(model->site->extent(), ground, model->site->cell);
    return model;
}

}  // namespace berm::test
