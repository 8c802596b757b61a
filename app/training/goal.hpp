// Tells when one step of an exercise has been done.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/training/exercise.hpp"
#include "physics/world/world.hpp"

namespace berm {

struct GradePoints;

class Goal {
public:
    // The exercise must outlive it.
    Goal(const Exercise& exercise, std::size_t step, const World& world);

    // After each step of the world.
    void observe(const World& world);

    bool met() const { return found_.holds && held_ >= needed_; }
    double progress() const;
    std::string hint() const;

    // How near it has come, as a share of what it allows. Nothing for a goal that is not about a spot.
    std::optional<double> miss() const { return found_.miss; }

private:
    struct Finding {
        bool holds = false;  // for now; it may have to last
        double progress = 0;
        const char* hint = "";  // a format for the figures
        double figure = 0, other = 0;
        std::optional<double> miss;
        double pace = 1;  // at which the time that it holds is counted
    };

    Finding find(const World& world);
    Finding findOwn(const World& world);
    Finding wait(const World& world) const;
    Finding walkRound(const World& world) const;
    Finding startUp(const World& world) const;
    Finding shutDown(const World& world) const;
    Finding lever(const World& world) const;
    Finding drive(const World& world);
    Finding place(const World& world);
    Finding grade(const World& world);
    Finding fill(const World& world) const;
    Finding moveSoil(const World& world);
    Finding loadTruck(const World& world) const;
    Finding rip(const World& world) const;
    Finding hook(const World& world) const;
    Finding setDown(const World& world);

    // How much of the way from its first value to 0 a measure has come.
    double closed(double measure);

    const Step* step_;
    const Limits* limits_;
    std::size_t machine_;
    std::shared_ptr<const GradePoints> points_;
    std::size_t checkPoints_ = 0;
    std::optional<double> first_;     // the goal's measure when the step began
    std::optional<double> hootedAt_;  // s
    Finding found_;
    double held_ = 0, needed_ = 0;  // s
};

}  // namespace berm
