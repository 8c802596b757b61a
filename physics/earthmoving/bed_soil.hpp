// The soil at rest in a bed: a small heightfield in the bed's frame.
#pragma once

#include <memory>

#include "physics/collision/bed_shape.hpp"
#include "physics/earthmoving/bed_view.hpp"
#include "physics/earthmoving/floors.hpp"
#include "physics/earthmoving/moments.hpp"
#include "physics/terrain/slopes.hpp"

namespace berm {

// Its columns tile the floor. Column (0, 0) is at the rear on the right.
class BedSoil {
public:
    BedSoil(const BedShape& shape, const Strata& strata);

    const Strata& strata() const { return ground_.strata(); }
    int columns() const { return ground_.site().columns; }
    int rows() const { return ground_.site().rows; }
    const Vec2& spacing() const { return spacing_; }
    Vec2 centre(Cell cell) const { return corner_ + Vec2(cell.i + 0.5, cell.j + 0.5) * spacing_; }
    double height(Cell cell) const { return ground_.height(cell); }
    const Terrain& ground() const { return ground_; }
    BedGrid grid() const { return {corner_, spacing_, ground_.cellSize()}; }
    Surface surface(const Vec2& point) const { return grid().surface(ground_, point); }

    // tan phi of the soil on top of a column.
    double repose(Cell cell) const { return ground_.materialAt(cell, height(cell)).friction; }

    // Lays all of `store` within `radius` of a point.
    void lay(const Vec2& point, double radius, std::uint32_t kind, Mass& store);
    void cut(Cell cell, double level, Earth& store) { ground_.cut(cell, level, store); }

    // Takes from a column what leaves it as the whole load slides `distance` m to the rear, which is less than a cell.
    void takeSliding(Cell cell, double distance, Earth& store);

    // Slides all but the rearmost columns.
    void slide(double distance);

    // The floor's rise for each metre along x and y, as gravity sees it.
    const Vec2& tilt() const { return tilt_; }
    void setTilt(const Vec2& tilt);
    void relax();
    void changeSoil(int kind, const Soil& soil) {
        ground_.changeSoil(kind, soil);
        slopes_.review(ground_);
    }

    // Brings moments() and image() up to date.
    void takeStock();
    const Moments& moments() const { return moments_; }  // about the bed's origin, in its axes
    std::shared_ptr<const BedImage> image() const;

    Earth mass() const { return ground_.massGained(); }
    void hash(Hasher& hasher) const;

private:
    Vec3 colourAtCorner(Cell corner) const;

    Terrain ground_;
    Slopes slopes_;
    Vec2 corner_, spacing_;  // m
    Vec2 tilt_{0};
    Moments moments_;
    mutable std::shared_ptr<const BedImage> image_;  // made when it is asked for, and dropped when the soil moves
};

}  // namespace berm
