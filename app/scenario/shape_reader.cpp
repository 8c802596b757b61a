#include "app/scenario/shape_reader.hpp"

namespace berm {
namespace {

constexpr Range kPlace{-100, 100, "m"};
constexpr Range kSize{0.001, 100, "m"};

void readSolid(const JsonValue& value, Shape& shape) {
    value.allowKeys({"box", "cylinder", "prism", "width", "at", "turn_deg", "paint", "mirror", "solid"});
    const auto box = value.find("box"), cylinder = value.find("cylinder"), prism = value.find("prism");
    if ((box ? 1 : 0) + (cylinder ? 1 : 0) + (prism ? 1 : 0) != 1)
        value.fail("must have one of box, cylinder or prism");
    if (!prism && value.find("width")) value["width"].fail("is only for a prism");
    if (box) {
        shape.size = box->vec3(kSize);
    } else if (cylinder) {
        const Vec2 size = cylinder->vec2(kSize);
        shape.kind = Shape::Kind::cylinder;
        shape.size = {size.x, size.y, size.x};
    } else if (prism) {
        shape.kind = Shape::Kind::prism;
        shape.size.y = value["width"].number(kSize);
        for (const JsonValue& item : prism->items(3, 64)) {
            const Vec2 corner = item.vec2(kPlace);
            if (!shape.outline.empty() && corner == shape.outline.back())
                item.mustBe("apart from the corner before it");
            shape.outline.push_back(corner);
        }
    }
}

}  // namespace

Paints::Paints(const JsonValue& paints) {
    for (const JsonValue& paint : paints.members()) {
        paint.allowKeys({"colour", "finish"});
        Shape sample{.colour = paint["colour"].vec3({0, 1, ""})};
        if (const auto finish = paint.find("finish")) {
            sample.finish = static_cast<Finish>(finish->choice({"paint", "steel", "chrome", "rubber", "glass"}));
        }
        names_.push_back(paint.key());
        samples_.push_back(sample);
    }
}

Shape Paints::painted(const JsonValue& name) const {
    return samples_[name.choice({names_.begin(), names_.end()})];
}

void readShape(const JsonValue& value, const Paints& paints, std::vector<Shape>& shapes) {
    Shape shape;
    readSolid(value, shape);
    const Shape sample = paints.painted(value["paint"]);
    shape.colour = sample.colour;
    shape.finish = sample.finish;
    shape.solid = value.booleanOr("solid", false);
    if (const auto at = value.find("at")) shape.pose.position = at->vec3(kPlace);
    if (const auto turn = value.find("turn_deg"))
        shape.pose.rotation = Quat(turn->vec3({-360, 360, "degrees"}) * radians(1));
    shapes.push_back(shape);

    // Every solid is its own mirror image in its own y, so only the pose is reflected.
    if (value.booleanOr("mirror", false)) {
        const Quat& turn = shape.pose.rotation;
        shapes.push_back(shape);
        shapes.back().pose = {shape.pose.position * Vec3(1, -1, 1), Quat(turn.w, -turn.x, turn.y, -turn.z)};
    }
}

}  // namespace berm
