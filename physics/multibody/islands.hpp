// Groups of bodies that rows tie together. Each is solved by itself.
#pragma once

#include <span>
#include <vector>

#include "physics/multibody/row.hpp"

namespace berm {

// Kinematic bodies join nothing. A row between two of them is in no island, and nor is a dormant one.
class Islands {
public:
    void find(std::span<const Body> bodies, std::span<const Row> rows);

    int count() const { return count_; }

    // Indices, in rising order.
    std::span<const int> bodies(int island) const { return islands_[island].bodies; }
    std::span<const int> rows(int island) const { return islands_[island].rows; }

private:
    struct Island {
        std::vector<int> bodies, rows;
    };

    int root(int body);
    void join(int a, int b);

    std::vector<int> parents_, islandOf_;
    std::vector<Island> islands_;  // never shrinks, so that their capacity is kept
    int count_ = 0;
};

}  // namespace berm
