// Heights between a raster's samples, reading no more of it than is asked for.
#pragma once

#include <mutex>

#include "app/site/survey_file.hpp"

namespace berm {

// Any thread may ask. Places are in the raster's own site metres.
class RasterSampler {
public:
    explicit RasterSampler(std::shared_ptr<const Raster> raster);

    const Lattice& lattice() const { return lattice_; }

    double heightAt(const Vec2& point) const;

    // Sample (i, j) of `out` is taken at `placeOf` its place, or at that place itself if the function is empty.
    using PlaceOf = std::function<Vec2(const Vec2&)>;
    void sample(HeightGrid& out, const PlaceOf& placeOf, const OnProgress& progress) const;

private:
    // Samples from `first` up to, but not including, `end`.
    struct Block {
        glm::ivec2 first{0}, end{0};

        double count() const { return 1.0 * std::max(end.x - first.x, 0) * std::max(end.y - first.y, 0); }
    };
    struct Page {
        glm::ivec2 first{0};
        HeightGrid grid;
        std::uint64_t lastUse = 0;
    };

    Block under(const Lattice& lattice, const Block& block, const PlaceOf& placeOf) const;
    const Page& pageAt(const glm::ivec2& first) const;
    std::shared_ptr<const HeightGrid> overview(const OnProgress& progress) const;

    std::shared_ptr<const Raster> raster_;
    Lattice lattice_;

    mutable std::mutex pagesMutex_, overviewMutex_;
    mutable std::vector<Page> pages_;
    mutable std::size_t lastPage_ = 0;
    mutable std::uint64_t uses_ = 0;
    mutable std::shared_ptr<const HeightGrid> overview_;
};

}  // namespace berm
