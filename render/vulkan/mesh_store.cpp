#include "render/vulkan/mesh_store.hpp"

#include <algorithm>

namespace berm::render {
namespace {

constexpr std::size_t kFirstCapacity = (8 << 20) / sizeof(Vertex);
constexpr std::size_t kIndicesInVertex = sizeof(Vertex) / sizeof(std::uint32_t);

std::size_t lengthOf(const Mesh& mesh) {
    return mesh.vertices.size() + mesh.indices.size() / kIndicesInVertex + 1;
}

Ball boundsOf(const Mesh& mesh) {
    if (mesh.vertices.empty()) return {};
    glm::vec3 low = mesh.vertices[0].position, high = low;
    for (const Vertex& vertex : mesh.vertices) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    return {(low + high) / 2.0F, glm::distance(low, high) / 2};
}

}  // namespace

std::size_t MeshStore::store(std::span<const Draw> draws) {
    std::erase_if(stored_, [&](const auto& entry) {
        const bool gone = entry.second.mesh.expired();
        if (gone) release(entry.second.first, entry.second.length);
        return gone;
    });
    std::size_t copied = 0;
    const auto fits = [&](const Draw& draw) { return stored_.contains(draw.mesh.get()) || add(draw.mesh, copied); };
    while (block_ == nullptr || !std::all_of(draws.begin(), draws.end(), fits)) {
        capacity_ = std::max(kFirstCapacity, 2 * capacity_);
        block_ = reserve_(capacity_ * sizeof(Vertex));
        stored_.clear();
        gaps_ = {{0, capacity_}};
    }
    return copied;
}

bool MeshStore::add(const std::shared_ptr<const Mesh>& mesh, std::size_t& copied) {
    const std::size_t length = lengthOf(*mesh);
    const auto gap =
        std::find_if(gaps_.begin(), gaps_.end(), [&](const auto& entry) { return entry.second >= length; });
    if (gap == gaps_.end()) return false;
    const auto [first, room] = *gap;
    gaps_.erase(gap);
    if (room > length) gaps_[first + length] = room - length;

    const auto vertices = std::as_bytes(std::span(mesh->vertices)), indices = std::as_bytes(std::span(mesh->indices));
    std::copy(indices.begin(), indices.end(),
              std::copy(vertices.begin(), vertices.end(), block_ + first * sizeof(Vertex)));
    copied += vertices.size() + indices.size();
    stored_[mesh.get()] = {mesh,
                           first,
                           length,
                           boundsOf(*mesh),
                           static_cast<std::uint32_t>((first + mesh->vertices.size()) * kIndicesInVertex),
                           static_cast<std::uint32_t>(mesh->indices.size())};
    return true;
}

// The gap joins those on either side of it.
void MeshStore::release(std::size_t first, std::size_t length) {
    if (const auto after = gaps_.find(first + length); after != gaps_.end()) {
        length += after->second;
        gaps_.erase(after);
    }
    const auto gap = gaps_.emplace(first, length).first;
    if (gap == gaps_.begin()) return;
    if (const auto before = std::prev(gap); before->first + before->second == first) {
        before->second += length;
        gaps_.erase(gap);
    }
}

}  // namespace berm::render
