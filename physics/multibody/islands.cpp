#include "physics/multibody/islands.hpp"

#include <algorithm>
#include <numeric>

namespace berm {

int Islands::root(int body) {
    while (parents_[body] != body) body = parents_[body] = parents_[parents_[body]];
    return body;
}

// The lowest body of an island is its root.
void Islands::join(int a, int b) {
    if (a == kNoBody || b == kNoBody) return;
    const int rootA = root(a), rootB = root(b);
    parents_[std::max(rootA, rootB)] = std::min(rootA, rootB);
}

void Islands::find(std::span<const Body> bodies, std::span<const Row> rows) {
    const auto moving = [&](BodyId id) { return id != kNoBody && bodies[id].mass > 0 ? id : kNoBody; };
    const auto anchor = [&](const Row& row) { return std::max(moving(row.a), moving(row.b)); };

    parents_.resize(bodies.size());
    std::iota(parents_.begin(), parents_.end(), 0);
    for (const Row& row : rows) {
        if (isDormant(row, rows)) continue;
        join(moving(row.a), moving(row.b));
        if (row.normalRow >= 0) join(anchor(row), anchor(rows[row.normalRow]));
    }

    count_ = 0;
    islandOf_.resize(bodies.size());
    for (int id = 0; id < static_cast<int>(bodies.size()); ++id) {
        if (moving(id) == kNoBody) continue;
        if (root(id) == id) {
            if (count_ == static_cast<int>(islands_.size())) islands_.emplace_back();
            islands_[count_].bodies.clear();
            islands_[count_].rows.clear();
            islandOf_[id] = count_++;
        }
        islands_[islandOf_[root(id)]].bodies.push_back(id);
    }
    for (int index = 0; index < static_cast<int>(rows.size()); ++index) {
        const BodyId id = anchor(rows[index]);
        if (id != kNoBody && !isDormant(rows[index], rows)) islands_[islandOf_[root(id)]].rows.push_back(index);
    }
}

}  // namespace berm
