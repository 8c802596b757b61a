// All that is drawn of one kind of machine, bar its cab, tools and bed.
#pragma once

#include "physics/machine/machine_model.hpp"
#include "physics/machine/machine_reading.hpp"
#include "render/plan/figure.hpp"

namespace berm::render {

// How one machine shows in one frame.
struct Showing {
    Detail detail = Detail::fine;
    glm::vec3 soil{0};  // the colour of its mud, linear
    bool dark = false;  // its lamps are wanted
    double time = 0;    // by which its beacon flashes, s
};

class MachineFigures {
public:
    // The model outlives it.
    explicit MachineFigures(const MachineModel& model);

    void draw(const MachineReading& reading, const Showing& showing, FramePlan& plan);

private:
    struct TrackFigures {
        Figure shoe, roller, frame, sprocket, idler;
    };
    struct Mounted {
        std::size_t part = 0;
        Figure figure;
    };

    bool isImported(int body) const;
    void addBodies();
    void addCylinders();
    void addTrack(const Track& track);
    void drawTrack(std::size_t k, const MachineReading& reading, const Showing& showing, FramePlan& plan);
    void drawLights(const MachineReading& reading, const Showing& showing, FramePlan& plan);

    const MachineModel& model_;
    std::vector<Mounted> parts_;
    std::vector<TrackFigures> tracks_;
    std::vector<Figure> lights_;
};

}  // namespace berm::render
