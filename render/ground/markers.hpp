// Follows every track, tyre and cutting edge from snapshot to snapshot, and presses its pattern into the ground.
#pragma once

#include <span>

#include "physics/world/model.hpp"
#include "render/ground/mark_map.hpp"
#include "render/ground/mark_patterns.hpp"

namespace berm::render {

class Markers {
public:
    Markers(const Model& model, const GroundImage& ground);

    // Returns the ground that it marked.
    std::vector<SampleRange> follow(const Readings& readings, std::span<const SampleRange> changed, MarkMap& map);

    const MarkPatterns& patterns() const { return patterns_; }

private:
    struct Marker {
        enum class Kind { track, tyre, edge } kind = Kind::edge;
        std::size_t owner = 0;  // a machine, or for an edge a tool
        int body = 0;           // that carries it
        int spinner = 0;        // the body that turns as it rolls
        Vec3 offset{0};         // of its middle, in that body's or that tool's frame
        double radius = 0;      // m
        Stamp stamp;            // as last pressed
        std::optional<Pose> last;
        double rolled = 0;  // by then, m
    };

    void addMachine(std::size_t number, const MachineModel& machine);
    void addTool(std::size_t number, const ToolShape& tool);
    static std::optional<Pose> poseOf(const Marker& marker, const Readings& readings);
    static double rolledBy(const Marker& marker, const Readings& readings);
    static void moveTo(Marker& marker, const Pose& pose);
    void sweep(Marker& marker, const Pose& pose, double rolled, double time, MarkMap& map);
    void press(const Stamp& stamp, double time, MarkMap& map);
    SampleRange rangeOf(const Stamp& stamp) const;

    const GroundImage& ground_;
    MarkPatterns patterns_;
    std::vector<Marker> markers_;
    std::vector<SampleRange> marked_;
    double time_ = 0;  // of the last readings, s
};

}  // namespace berm::render
