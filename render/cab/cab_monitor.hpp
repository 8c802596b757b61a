// The picture on a cab's monitor.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "physics/world/model.hpp"
#include "physics/world/readings.hpp"
#include "render/common/grade_readout.hpp"
#include "render/plan/texture.hpp"

namespace berm::render {

// Each is rounded as it is shown.
struct MonitorFigures {
    int revs = 0, ratedRevs = 1;  // rev/min
    int fuelLeft = 100;           // % of the tank
    int fuelUsed = 0;             // tenths of a litre
    int payload = 0;              // tens of kg
    int pitch = 0, roll = 0;      // of the seat, degrees: positive nose up, and left side up
    int speed = 0;                // km/h
    std::string gear;
    std::string warning;  // the gravest, if any
    bool steep = false;
    std::optional<GradeReadout> grade;  // in place of the inclination, unless that is steep
};

MonitorFigures monitorFigures(const Model& model, const Readings& readings, std::size_t seat, bool relieving,
                              const GradeReadout* grade = nullptr);

class Monitor {
public:
    static constexpr glm::ivec2 kSize{320, 352};

    // The rows between which the rear camera's picture is laid over it.
    static constexpr int kCameraTop = 34, kCameraBottom = 184;

    // `scale` is the number of texels to a unit of kSize.
    explicit Monitor(double scale);

    // Redraws the gauges whose figures have changed.
    void show(const MonitorFigures& figures);

    std::shared_ptr<const Texture> texture() const { return texture_; }

private:
    double scale_;
    std::shared_ptr<Texture> texture_;
    std::optional<MonitorFigures> shown_;
};

}  // namespace berm::render
