#include "render/plan/figure.hpp"

#include <algorithm>

#include "render/plan/baked_shade.hpp"
#include "render/plan/rough_mesh.hpp"
#include "render/plan/solids.hpp"

namespace berm::render {
namespace {

constexpr float kRoughCell = 0.1F;     // m
constexpr float kImportedFinish = 16;  // an imported surface's finish is this plus its metalness

// Bolts, hoses and the like.
bool isSmall(const Shape& shape) {
    if (shape.kind == Shape::Kind::tube) return shape.size.x < (shape.finish == Finish::plastic ? 0.055 : 0.029);
    if (shape.kind == Shape::Kind::prism && shape.size.y < kSheet) return false;
    Vec2 low(kInfinity), high(-kInfinity);
    for (const Vec2& point : shape.outline) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    if (shape.kind == Shape::Kind::lathe) low.x = -high.x;
    return std::max({shape.size.x, shape.size.y, shape.size.z, high.x - low.x, high.y - low.y}) < 0.17;
}

std::shared_ptr<const Texture> textureOf(const ImportedMesh::Image& image) {
    auto texture = std::make_shared<Texture>(PixelSize{image.width, image.height}, Texture::Sampling::tiled);
    std::copy(image.texels.begin(), image.texels.end(), &texture->at(0, 0));
    texture->touchAll();
    return texture;
}

// See shaders/mesh.vert for what goes where.
void addPiece(Mesh& mesh, const ImportedMesh::Piece& piece) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const float finish =
        piece.clear ? static_cast<float>(Finish::glass) : kImportedFinish + static_cast<float>(piece.metal);
    for (const ImportedMesh::Corner& corner : piece.corners)
        mesh.add({corner.point, corner.normal, {corner.colour, finish}, {0, piece.roughness, corner.onImage}});
    for (const std::uint32_t index : piece.indices) mesh.indices.push_back(first + index);
}

void addDraw(std::vector<Draw>& draws, const Technique& technique, Mesh mesh,
             std::shared_ptr<const Texture> texture = {}) {
    if (mesh.indices.empty()) return;
    draws.push_back({.technique = &technique,
                     .mesh = std::make_shared<const Mesh>(std::move(mesh)),
                     .texture = std::move(texture)});
}

}  // namespace

Figure::Figure(Shapes shapes)
    : shapes_([all = std::move(shapes)](Detail detail) {
          Shapes kept = all;
          if (detail == Detail::coarse) std::erase_if(kept, isSmall);
          return kept.empty() ? all : kept;
      }) {}

// Pieces that share an image become one mesh.
Figure::Figure(const ImportedMesh& imported) {
    std::vector<Draw>& draws = draws_[0].emplace();
    std::vector<std::pair<const ImportedMesh::Image*, Mesh>> meshes;
    Mesh glass;
    for (const ImportedMesh::Piece& piece : imported.pieces) {
        auto same =
            std::find_if(meshes.begin(), meshes.end(), [&](const auto& one) { return one.first == piece.image.get(); });
        if (same == meshes.end()) same = meshes.emplace(same, piece.image.get(), Mesh());
        addPiece(piece.clear ? glass : same->second, piece);
    }
    for (auto& [image, mesh] : meshes) {
        bakeShade(mesh, std::numeric_limits<float>::infinity());
        addDraw(draws, kImported, std::move(mesh), image != nullptr ? textureOf(*image) : nullptr);
    }
    addDraw(draws, kGlass, std::move(glass));
}

const std::vector<Draw>& Figure::drawsAt(Detail detail) {
    std::optional<std::vector<Draw>>& draws = draws_[static_cast<std::size_t>(detail)];
    if (draws) return *draws;
    Mesh solid, glass;
    for (const Shape& shape : shapes_ ? shapes_(detail) : Shapes()) {
        if (shape.drawn) addShape(shape.finish == Finish::glass ? glass : solid, shape, detail);
    }
    bakeShade(solid, detail == Detail::fine ? 0.3F : 1.2F);
    addDraw(draws.emplace(), kSolid, std::move(solid));
    addDraw(*draws, kGlass, std::move(glass));
    return *draws;
}

const std::vector<Draw>& Figure::roughDraws() {
    if (rough_) return *rough_;
    rough_.emplace();
    for (const Draw& coarse : drawsAt(Detail::coarse))
        addDraw(*rough_, *coarse.technique, roughened(*coarse.mesh, kRoughCell));
    return *rough_;
}

void Figure::add(FramePlan& plan, Detail detail, const Draw& placed) {
    const auto addAll = [&](const std::vector<Draw>& draws, unsigned shown) {
        for (const Draw& own : draws) {
            Draw& draw = plan.draws.emplace_back(placed);
            draw.technique = own.technique;
            draw.mesh = own.mesh;
            draw.texture = own.texture;
            draw.shown = shown;
        }
    };
    if (!shapes_) {
        addAll(drawsAt(Detail::coarse), kEverywhere);
        return;
    }
    const float range = glm::length(placed.bounds ? placed.bounds->centre : glm::vec3(placed.instance.position));
    const bool far = range * plan.pixel > kRoughCell / 2;
    const unsigned own = detail == Detail::fine ? kSeen | kNearShadows : far ? 0U : kOnScreens;
    addAll(roughDraws(), kEverywhere & ~own);
    if (own != 0) addAll(drawsAt(detail), own);
}

void Figure::draw(FramePlan& plan, Detail detail, const Instance& instance) {
    add(plan, detail, {.instance = instance});
}

void Figure::draw(FramePlan& plan, Detail detail, std::vector<Instance> instances, const Ball& bounds) {
    if (!instances.empty()) add(plan, detail, {.instances = std::move(instances), .bounds = bounds});
}

}  // namespace berm::render
