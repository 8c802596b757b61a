// Forms the rounded mouldings, sheets and tubes that a cab is made of.
#pragma once

#include <vector>

#include "render/plan/shape_kit.hpp"

namespace berm::render {

namespace coats {
inline constexpr Coat kFrame{{0.09, 0.09, 0.1}, Finish::paint}, kRubber{{0.11, 0.11, 0.115}, Finish::rubber};
inline constexpr Coat kTrim{{0.47, 0.47, 0.46}, Finish::plastic}, kCharcoal{{0.24, 0.245, 0.255}, Finish::plastic},
    kBlack{{0.13, 0.13, 0.14}, Finish::plastic};
inline constexpr Coat kMetal{{0.72, 0.72, 0.72}, Finish::chrome}, kRed{{0.82, 0.12, 0.08}, Finish::plastic},
    kYellow{{0.95, 0.7, 0.1}, Finish::plastic};
}  // namespace coats

// A level rectangle with round corners.
struct Slice {
    Vec3 centre{0};
    Vec2 size{0};
    double radius = 1;  // it is held to half the shorter side
};

using Path = std::vector<Vec3>;

// Rotation about y, which tips z ahead.
Quat tipped(double angle);

class Former {
public:
    // What is not `fine` has few sides.
    Former(Mesh& mesh, bool fine, const Pose& frame = {}) : mesh_(mesh), fine_(fine), frame_(frame) {}

    bool fine() const { return fine_; }
    Former within(const Pose& frame) const { return {mesh_, fine_, frame_ * frame}; }

    // A smooth solid through slices that rise.
    void stack(const std::vector<Slice>& slices, const Coat& coat) const;

    // A box with corners of this radius, seen from above, and a soft top edge.
    void pad(const Vec3& centre, const Vec3& size, double radius, const Coat& coat) const;

    void box(const Vec3& centre, const Vec3& size, const Coat& coat) const;
    void tube(const Path& path, double diameter, const Coat& coat, double bend = 0) const;

    // A smooth surface through rows of as many points each, which is seen from the side that `facing` points to.
    void sheet(const std::vector<Path>& rows, const Vec3& facing, const Coat& coat) const;

private:
    void skin(const std::vector<Path>& rows, bool ring, bool flipped, const Coat& coat) const;
    void cap(const Path& ring, double way, const Coat& coat) const;
    std::uint32_t add(const Vec3& point, const Vec3& normal, const Coat& coat) const;

    Mesh& mesh_;
    bool fine_;
    Pose frame_;
};

}  // namespace berm::render
