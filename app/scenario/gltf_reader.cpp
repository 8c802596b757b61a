#include "app/scenario/gltf_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numeric>

#include "app/scenario/gltf_file.hpp"

namespace berm {
namespace {

using Mat4 = glm::dmat4;
using Piece = ImportedMesh::Piece;

constexpr std::size_t kMostTriangles = 500'000;
constexpr int kDeepestNode = 64;
constexpr double kFarthest = 100;  // from the part's origin, m

// Strips and fans become lists, as section 3.7.2.1 of the glTF 2.0 specification has them.
std::vector<std::uint32_t> asList(const std::vector<std::uint32_t>& run, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) return {run.begin(), run.end() - std::ssize(run) % 3};
    std::vector<std::uint32_t> list;
    for (std::size_t k = 0; k + 2 < run.size(); ++k) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) list.insert(list.end(), {run[k + 1], run[k + 2], run[0]});
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            list.insert(list.end(), {run[k], run[k + 1 + k % 2], run[k + 2 - k % 2]});
    }
    return list;
}

// Each triangle gets corners of its own, with its own normal.
void flatten(Piece& piece) {
    std::vector<ImportedMesh::Corner> corners;
    corners.reserve(piece.indices.size());
    for (const std::uint32_t index : piece.indices) corners.push_back(piece.corners[index]);
    for (std::size_t k = 0; k < corners.size(); k += 3) {
        const Vec3 normal =
            glm::cross(corners[k + 1].point - corners[k].point, corners[k + 2].point - corners[k].point);
        for (std::size_t n = k; n < k + 3; ++n) corners[n].normal = normal;
    }
    piece.corners = std::move(corners);
    std::iota(piece.indices.begin(), piece.indices.end(), 0U);
}

class Importer {
public:
    explicit Importer(const std::filesystem::path& file) : file_(file), model_(file_.model()) {}

    ImportedMesh read(const GltfChoice& choice) {
        const Mat4 axes(Mat3(Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3(1, 0, 0)) * choice.scale);
        const Mat4 root = glm::translate(Mat4(1), choice.pose.position) * glm::mat4_cast(choice.pose.rotation) * axes;
        if (choice.node.empty()) {
            for (const int node : file_.item(model_.scenes, std::max(model_.defaultScene, 0), "scenes").nodes)
                addNode(node, root, 0);
        } else {
            const auto named = std::find_if(model_.nodes.begin(), model_.nodes.end(),
                                            [&](const tinygltf::Node& node) { return node.name == choice.node; });
            if (named == model_.nodes.end()) file_.fail(fmt::format("has no node named \"{}\"", choice.node));
            const Vec3 origin(transformOf(*named)[3]);
            addNode(static_cast<int>(named - model_.nodes.begin()), glm::translate(root, -origin), 0);
        }
        if (mesh_.pieces.empty()) file_.fail("has no triangles");
        return std::move(mesh_);
    }

private:
    static Mat4 transformOf(const tinygltf::Node& node) {
        if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
        Mat4 transform(1);
        const std::vector<double>& q = node.rotation;
        if (node.translation.size() == 3)
            transform = glm::translate(transform, glm::make_vec3(node.translation.data()));
        if (q.size() == 4) transform *= glm::mat4_cast(glm::normalize(Quat(q[3], q[0], q[1], q[2])));
        return node.scale.size() == 3 ? glm::scale(transform, glm::make_vec3(node.scale.data())) : transform;
    }

    void addNode(int index, const Mat4& parent, int depth) {
        const tinygltf::Node& node = file_.item(model_.nodes, index, "nodes");
        if (depth > kDeepestNode || ++visits_ > model_.nodes.size())
            file_.fail(fmt::format("must have nodes that form a tree, at most {} deep", kDeepestNode));
        const Mat4 transform = parent * transformOf(node);
        if (node.mesh >= 0) {
            for (const tinygltf::Primitive& primitive : file_.item(model_.meshes, node.mesh, "meshes").primitives)
                addPrimitive(primitive, transform);
        }
        for (const int child : node.children) addNode(child, transform, depth + 1);
    }

    // Empty if it has none. There are `count` of them, unless that is 0.
    std::vector<glm::dvec4> attribute(const tinygltf::Primitive& primitive, const std::string& name,
                                      std::size_t count) const {
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return {};
        std::vector<glm::dvec4> values = file_.elements(found->second);
        if (count > 0 && values.size() != count) file_.fail(fmt::format("must have a {} for each POSITION", name));
        return values;
    }

    std::vector<std::uint32_t> indicesOf(const tinygltf::Primitive& primitive, std::size_t corners) const {
        std::vector<std::uint32_t> run(primitive.indices < 0 ? corners : 0);
        std::iota(run.begin(), run.end(), 0U);
        if (primitive.indices < 0) return run;
        for (const glm::dvec4& index : file_.elements(primitive.indices)) {
            if (index.x < 0 || index.x >= corners) file_.fail("has an index to a vertex that it does not have");
            run.push_back(static_cast<std::uint32_t>(index.x));
        }
        return run;
    }

    void addPrimitive(const tinygltf::Primitive& primitive, const Mat4& transform) {
        const std::vector<glm::dvec4> points = attribute(primitive, "POSITION", 0);
        const std::vector<std::uint32_t> run = indicesOf(primitive, points.size());
        Piece piece{.indices = asList(run, primitive.mode)};
        // Points, lines and empty primitives are not kept, but take time.
        size_ += std::max({piece.indices.size(), points.size(), run.size(), std::size_t{1}});
        if (size_ > 3 * kMostTriangles)
            file_.fail(fmt::format("has more than the {} triangles allowed", kMostTriangles));
        const double handedness = glm::determinant(Mat3(transform));
        if (piece.indices.empty() || handedness == 0) return;
        if (handedness < 0) std::reverse(piece.indices.begin(), piece.indices.end());

        const tinygltf::Material plain;
        const tinygltf::Material& material =
            primitive.material < 0 ? plain : file_.item(model_.materials, primitive.material, "materials");
        const Vec3 colour = readMaterial(material, piece);
        const int set = material.pbrMetallicRoughness.baseColorTexture.texCoord;
        const auto normals = attribute(primitive, "NORMAL", points.size());
        const auto places = attribute(primitive, fmt::format("TEXCOORD_{}", set), points.size());
        const auto tints = attribute(primitive, "COLOR_0", points.size());
        const Mat3 forNormals = glm::transpose(glm::inverse(Mat3(transform)));
        for (std::size_t k = 0; k < points.size(); ++k) {
            const Vec3 point(transform * glm::dvec4(Vec3(points[k]), 1));
            if (!(glm::length(point) <= kFarthest))
                file_.fail(fmt::format("reaches more than {} m from its origin; if it is not in metres, give a scale",
                                       kFarthest));
            piece.corners.push_back({point, normals.empty() ? Vec3(0) : forNormals * Vec3(normals[k]),
                                     places.empty() ? Vec2(0) : Vec2(places[k]),
                                     glm::clamp(tints.empty() ? colour : colour * Vec3(tints[k]), 0.0, 1.0)});
        }
        if (normals.empty()) flatten(piece);
        for (ImportedMesh::Corner& corner : piece.corners) {
            corner.normal = std::isnormal(glm::length(corner.normal)) ? glm::normalize(corner.normal) : Vec3(0, 0, 1);
        }
        mesh_.pieces.push_back(std::move(piece));
    }

    // Returns its base colour.
    Vec3 readMaterial(const tinygltf::Material& material, Piece& piece) {
        const tinygltf::PbrMetallicRoughness& given = material.pbrMetallicRoughness;
        const glm::dvec4 colour =
            given.baseColorFactor.size() == 4 ? glm::make_vec4(given.baseColorFactor.data()) : glm::dvec4(1);
        // Where a texture holds them, the factors are usually 1. That texture is not read, so it is taken for paint.
        const bool mapped = given.metallicRoughnessTexture.index >= 0;
        piece.metal = mapped ? 0 : std::clamp(given.metallicFactor, 0.0, 1.0);
        piece.roughness = std::clamp(given.roughnessFactor, 0.0, 1.0) * (mapped ? 0.5 : 1);
        piece.clear = material.alphaMode == "BLEND" && colour.a < 0.9;
        if (given.baseColorTexture.index >= 0)
            piece.image = image(file_.item(model_.textures, given.baseColorTexture.index, "textures").source);
        return Vec3(colour);
    }

    std::shared_ptr<const ImportedMesh::Image> image(int index) {
        const tinygltf::Image& given = file_.item(model_.images, index, "images");
        if (given.image.empty())
            file_.fail(fmt::format("images[{}] must be inside it, or a file in or below the same folder", index));
        std::shared_ptr<ImportedMesh::Image>& kept = images_[index];
        if (kept) return kept;
        kept = std::make_shared<ImportedMesh::Image>(ImportedMesh::Image{given.width, given.height});
        kept->texels.resize(given.image.size() / 4);
        std::memcpy(kept->texels.data(), given.image.data(), given.image.size());
        return kept;
    }

    GltfFile file_;
    const tinygltf::Model& model_;
    ImportedMesh mesh_;
    std::map<int, std::shared_ptr<ImportedMesh::Image>> images_;
    std::size_t visits_ = 0, size_ = 0;
};

}  // namespace

ImportedMesh readGltf(const std::filesystem::path& file, const GltfChoice& choice) {
    return Importer(file).read(choice);
}

}  // namespace berm
