#include "app/scenario/shape_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/scenario/trim.hpp"

namespace berm {
namespace {

constexpr Range kPlace{-100, 100, "m"};
constexpr Range kSize{0.001, 100, "m"};
constexpr Range kRadius{0, 100, "m"};
constexpr std::size_t kMostPaints = 10'000;
constexpr std::size_t kMostShapes = 5000;  // in one list, with all their pieces and copies

constexpr std::array<std::string_view, 9> kKinds{"box", "cylinder", "prism",    "lathe", "tube",
                                                 "pin", "grille",   "chevrons", "text"};

std::string_view kindOf(const JsonValue& value) {
    value.allowKeys({"box",      "cylinder", "prism",    "lathe",  "tube",  "pin",   "grille", "chevrons",
                     "text",     "width",    "diameter", "height", "round", "bevel", "taper",  "at",
                     "turn_deg", "paint",    "mirror",   "repeat", "solid", "drawn"});
    const auto has = [&](std::string_view key) { return value.find(key).has_value(); };
    if (std::count_if(kKinds.begin(), kKinds.end(), has) != 1)
        value.fail("must have one of box, cylinder, prism, lathe, tube, pin, grille, chevrons or text");
    const std::string_view kind = *std::find_if(kKinds.begin(), kKinds.end(), has);
    const auto onlyFor = [&](std::string_view key, bool allowed, std::string_view kinds) {
        if (!allowed && has(key)) value[key].fail(fmt::format("is only for {}", kinds));
    };
    const bool flat = kind == "box" || kind == "prism";
    onlyFor("width", kind == "prism", "a prism");
    onlyFor("diameter", kind == "tube", "a tube");
    onlyFor("height", kind == "text", "text");
    onlyFor("taper", flat, "a box or a prism");
    onlyFor("round", flat || kind == "lathe" || kind == "tube", "a box, a prism, a lathe or a tube");
    for (const char* key : {"bevel", "solid", "drawn"}) onlyFor(key, !isTrim(value), "a box, a cylinder or a prism");
    return kind;
}

// A third number is the corner's own radius.
void readOutline(const JsonValue& corners, std::size_t least, Shape& shape) {
    for (const JsonValue& item : corners.items(least, 64)) {
        const std::vector<JsonValue> numbers = item.items(2, 3);
        const Vec2 corner(numbers[0].number(shape.kind == Shape::Kind::lathe ? kRadius : kPlace),
                          numbers[1].number(kPlace));
        if (!shape.outline.empty() && corner == shape.outline.back()) item.mustBe("apart from the corner before it");
        shape.outline.push_back(corner);
        shape.radii.push_back(numbers.size() > 2 ? numbers[2].number(kRadius) : shape.round);
    }
}

void readTaper(const JsonValue& value, Shape& shape) {
    const Vec2 shares = value.vec2({0.05, 2, ""});
    double low = -shape.size.x / 2, high = shape.size.x / 2;
    if (!shape.outline.empty()) low = high = shape.outline[0].x;
    for (const Vec2& corner : shape.outline) {
        low = std::min(low, corner.x);
        high = std::max(high, corner.x);
    }
    shape.taper = {{low, shares.x}, {high, shares.y}};
}

Shape readOne(const JsonValue& value, std::string_view kind, Shape shape) {
    const JsonValue sizes = value[kind];
    shape.round = value.numberOr("round", kRadius, 0);
    shape.bevel = value.numberOr("bevel", kRadius, shape.bevel);
    shape.solid = value.booleanOr("solid", false);
    shape.drawn = value.booleanOr("drawn", true);
    if (kind == "box") {
        shape.size = sizes.vec3(kSize);
    } else if (kind == "cylinder") {
        const Vec2 size = sizes.vec2(kSize);
        shape.kind = Shape::Kind::cylinder;
        shape.size = {size.x, size.y, size.x};
    } else if (kind == "prism") {
        shape.kind = Shape::Kind::prism;
        shape.size.y = value["width"].number(kSize);
        readOutline(sizes, 3, shape);
    } else if (kind == "lathe") {
        shape.kind = Shape::Kind::lathe;
        readOutline(sizes, 2, shape);
    } else {
        shape.kind = Shape::Kind::tube;
        shape.size.x = value["diameter"].number(kSize);
        for (const JsonValue& point : sizes.items(2, 64)) shape.path.push_back(point.vec3(kPlace));
    }
    if (const auto taper = value.find("taper")) readTaper(*taper, shape);
    return shape;
}

std::vector<Shape> readPieces(const JsonValue& value, std::string_view kind, const Shape& paint) {
    const JsonValue given = value[kind];
    if (kind == "grille") return grille(given.vec2(kSize), paint);
    if (kind == "chevrons") return chevrons(given.vec2(kSize), paint);
    if (kind == "pin") return pin(given.vec2(kSize).x, given.vec2(kSize).y, paint);
    if (kind != "text") return {readOne(value, kind, paint)};
    if (given.text().size() > 24 || given.text().find_first_not_of(kLetters) != std::string::npos)
        given.mustBe("up to 24 capital letters, digits, hyphens and spaces");
    return lettering(given.text(), value["height"].number(kSize), paint);
}

// Text is turned about, so that it still reads forward.
Shape mirrored(Shape shape, bool isText) {
    shape.pose = mirrored(shape.pose);
    for (Vec3& point : shape.path) point.y = -point.y;
    for (Vec2& corner : shape.outline) corner *= Vec2(isText ? -1 : 1, shape.kind == Shape::Kind::lathe ? -1 : 1);
    return shape;
}

}  // namespace

Paints::Paints(const JsonValue& paints) {
    if (paints.members().size() > kMostPaints) paints.fail(fmt::format("may have at most {} entries", kMostPaints));
    for (const JsonValue& paint : paints.members()) {
        paint.allowKeys({"colour", "finish"});
        Shape sample{.colour = paint["colour"].vec3({0, 1, ""})};
        if (const auto finish = paint.find("finish")) {
            sample.finish =
                static_cast<Finish>(finish->choice({"paint", "steel", "chrome", "rubber", "glass", "plastic", "fabric",
                                                    "glow", "lens", "polished", "stone"}));
        }
        names_.push_back(paint.key());
        samples_.push_back(sample);
    }
}

Shape Paints::painted(const JsonValue& name) const {
    return samples_[name.choice({names_.begin(), names_.end()})];
}

Pose readPose(const JsonValue& value) {
    Pose pose;
    if (const auto at = value.find("at")) pose.position = at->vec3(kPlace);
    if (const auto turn = value.find("turn_deg")) pose.rotation = Quat(turn->vec3({-360, 360, "degrees"}) * radians(1));
    return pose;
}

Pose mirrored(const Pose& pose) {
    const Quat& turn = pose.rotation;
    return {pose.position * Vec3(1, -1, 1), Quat(turn.w, -turn.x, turn.y, -turn.z)};
}

bool isTrim(const JsonValue& shape) {
    return !shape.find("box") && !shape.find("cylinder") && !shape.find("prism");
}

void readShape(const JsonValue& value, const Paints& paints, std::vector<Shape>& shapes) {
    const std::string_view kind = kindOf(value);
    const std::vector<Shape> pieces = readPieces(value, kind, paints.painted(value["paint"]));
    const bool mirror = value.booleanOr("mirror", false);
    int count = 1;
    Vec3 step(0);
    if (const auto repeat = value.find("repeat")) {
        repeat->allowKeys({"count", "step"});
        count = (*repeat)["count"].integer(1, 64);
        step = (*repeat)["step"].vec3(kPlace);
        if (value.booleanOr("solid", false)) repeat->fail("is not for a solid shape");
    }
    if (shapes.size() + pieces.size() * count * (mirror ? 2 : 1) > kMostShapes)
        value.fail(fmt::format("brings its list to more than the {} pieces allowed", kMostShapes));

    Pose pose = readPose(value);
    for (int k = 0; k < count; ++k, pose.position += step) {
        for (Shape piece : pieces) {
            piece.pose = pose;
            shapes.push_back(piece);
            if (mirror) shapes.push_back(mirrored(piece, kind == "text"));
        }
    }
}

}  // namespace berm
