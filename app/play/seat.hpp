// Decides who works each machine: the user, the demo operator, its own driver or the scenario.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "app/operator/choice.hpp"
#include "app/ui/status.hpp"
#include "input/hands.hpp"

namespace berm {

// A program works every machine, until the user moves a lever and so takes the one that is sat in.
class Seat {
public:
    // With no operator named, the program follows the scenario's controls.
    Seat(const Scenario& scenario, std::optional<OperatorKind> kind, std::size_t machine);

    // For an exercise. The user has the machine that is sat in, unless it is `demonstrating`, and whoever it is handed
    // to is made by `tutor` and finds the switches as they are.
    using Tutor = std::function<std::unique_ptr<Operator>()>;
    void teach(Tutor tutor, bool demonstrating);

    // For a take-over: the user has the machine that is sat in, with these switches.
    void resume(const Switches& switches);

    // The machine that is left goes back to whoever had it at the start. With nobody, it is braked.
    void moveTo(std::size_t machine);

    // Hands the machine to the demo operator, if that can work it, or takes it back.
    void toggleDemo();

    // Obeys the switches, which work during a pause too. Call once for each reading of the hands.
    void takeSwitches(const Hands& hands);

    // Call once before each step.
    const Controls& work(const World& world, const Hands& hands);

    // In place of those two, with OperatorKind::pipe: the controls that the program's last step had.
    void follow(const Controls& controls);

    std::size_t machine() const { return machine_; }

    // None if there is no machine, and then the rest may not be called.
    std::optional<Driver> driver() const;
    bool demoCanWork() const { return posts_[machine_].demoCanWork; }
    Switches& switches() { return controls_.switches[machine_]; }
    const Switches& switches() const { return controls_.switches[machine_]; }

    // Where one of the machine's levers stood in the last step; 0 if it has none of that name.
    double lever(const std::string& name) const;

private:
    struct Post {
        Driver driver = Driver::nobody;
        Driver standing = Driver::nobody;  // who has it when the user has not
        bool demoCanWork = false;
        bool parked = false;  // the user has left it to nobody

        // An operator that was called in later, and its own copy of the controls. With none, the program works it.
        std::unique_ptr<Operator> relief;
        Controls wish;
        bool downshiftDue = false;

        Switches asked;    // by its operator, in the last step
        Levers left{};     // where the levers stood when it was handed over
        double eased = 1;  // how far they have gone from there to the operator's, 0..1
    };

    void sitDown();
    void handOver(Driver driver);
    void followOperator(const World& world, std::size_t k);

    std::shared_ptr<const Model> model_;
    bool idle_;
    std::size_t machine_;
    bool handsWereAtRest_ = true, horn_ = false;
    std::unique_ptr<Operator> program_;
    Tutor tutor_;
    Controls programControls_, controls_;
    std::vector<Post> posts_;  // one for each machine
};

}  // namespace berm
