#include "app/site/delaunay.hpp"

#include <boost/polygon/voronoi_builder.hpp>
#include <numeric>
#include <utility>

namespace berm {
namespace {

// Takes the events of Boost's sweep in place of its Voronoi diagram, which would need ten times the memory: each vertex
// of that diagram is a Delaunay face. The sweep keeps a pointer for each side of an edge, which here says whose it is.
class FaceCollector {
public:
    using Sides = std::pair<void*, void*>;

    FaceCollector(std::size_t places, const std::function<void(double)>& progress)
        : numbers_(places), progress_(progress) {
        std::iota(numbers_.begin(), numbers_.end(), 0);
    }

    void _reserve(std::size_t places) { faces_.reserve(2 * places); }
    void _build() {}

    template <class Event>
    void _process_single_site(const Event& /*site*/) {}

    template <class Event>
    Sides _insert_new_edge(const Event& left, const Event& right) {
        return {&numbers_[left.initial_index()], &numbers_[right.initial_index()]};
    }

    // The three lie clockwise.
    template <class Event, class Circle>
    Sides _insert_new_edge(const Event& first, const Event& third, const Circle& /*circle*/, void* /*ofFirst*/,
                           void* ofSecond) {
        faces_.push_back({numbers_[first.initial_index()], numbers_[third.initial_index()],
                          *static_cast<const std::uint32_t*>(ofSecond)});
        if (faces_.size() % kReportEvery == 0 && progress_) progress_(0.5 * faces_.size() / numbers_.size());
        return _insert_new_edge(first, third);
    }

    std::vector<TinFace> takeFaces() { return std::move(faces_); }

private:
    static constexpr std::size_t kReportEvery = 1U << 14U;

    std::vector<std::uint32_t> numbers_;
    std::vector<TinFace> faces_;
    const std::function<void(double)>& progress_;
};

}  // namespace

std::vector<TinFace> delaunay(std::span<const WholePlace> places, const std::function<void(double)>& progress) {
    boost::polygon::default_voronoi_builder builder;
    for (const auto& [x, y] : places) builder.insert_point(x, y);
    FaceCollector collector(places.size(), progress);
    builder.construct(&collector);
    return collector.takeFaces();
}

}  // namespace berm
