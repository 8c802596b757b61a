#include "render/vulkan/draw_list.hpp"

#include <algorithm>
#include <tuple>

namespace berm::render {
namespace {

bool alike(const Draw& a, const Draw& b) {
    return a.technique == b.technique && a.texture == b.texture && a.inset == b.inset;
}

std::optional<Ball> boundsOf(const Draw& draw, const Ball& ofMesh) {
    if (draw.bounds || !draw.instances.empty() || draw.technique->layer != Layer::opaque) return draw.bounds;
    const glm::vec4& q = draw.instance.rotation;
    return Ball{glm::vec3(draw.instance.position) + glm::quat(q.w, q.x, q.y, q.z) * ofMesh.centre, ofMesh.radius};
}

}  // namespace

DrawList::DrawList(const FramePlan& plan, const MeshStore& meshes) {
    std::vector<const Draw*> groups;
    for (const Draw& draw : plan.draws) {
        const MeshStore::Stored& mesh = meshes[draw.mesh.get()];
        if (mesh.indexCount == 0) continue;
        const std::size_t group =
            std::find_if(groups.begin(), groups.end(), [&](const Draw* other) { return alike(draw, *other); }) -
            groups.begin();
        if (group == groups.size()) groups.push_back(&draw);

        const std::span<const Instance> copies = draw.instances.empty() ? std::span(&draw.instance, 1) : draw.instances;
        const MeshCommand command{mesh.indexCount, static_cast<std::uint32_t>(copies.size()), mesh.firstIndex,
                                  static_cast<std::uint32_t>(mesh.first),
                                  static_cast<std::uint32_t>(instances_.size())};
        instances_.insert(instances_.end(), copies.begin(), copies.end());
        entries_.push_back({&draw, group, command, boundsOf(draw, mesh.bounds)});
    }
    const auto rank = [](const Entry& entry) {
        return std::tuple(entry.draw->technique->layer, entry.draw->technique->order, entry.group);
    };
    std::stable_sort(entries_.begin(), entries_.end(),
                     [&](const Entry& a, const Entry& b) { return rank(a) < rank(b); });
}

std::vector<Batch> DrawList::pick(const Frustum& frustum, Shown where, bool depthOnly, PassStats& stats) {
    std::vector<Batch> batches;
    for (const auto& [draw, group, command, bounds] : entries_) {
        if (depthOnly && draw->technique->layer != Layer::opaque) break;
        if ((draw->shown & where) == 0 || (where == kInInsets && draw->inset >= 0)) continue;
        if (bounds && !frustum.touches(Vec3(bounds->centre), bounds->radius)) continue;

        // Depth reads no texture.
        const Draw* last = batches.empty() ? nullptr : batches.back().like;
        if (last == nullptr || !(depthOnly ? last->technique == draw->technique : alike(*last, *draw))) {
            batches.push_back({draw, static_cast<std::uint32_t>(commands_.size())});
        }
        ++batches.back().commandCount;
        commands_.push_back(command);
        ++stats.meshes;
        stats.triangles += std::size_t{command.indexCount} / 3 * command.instanceCount;
    }
    stats.calls += batches.size();
    return batches;
}

}  // namespace berm::render
