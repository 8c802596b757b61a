// What an excavator's handling skills share. makeHandlingSkill() chooses among them.
#pragma once

#include "app/operator/excavator/bucket_path.hpp"
#include "app/operator/excavator/crawler.hpp"
#include "app/operator/skill.hpp"

namespace berm {

class ArmSkill : public Skill {
public:
    ArmSkill(const Assignment& task, Arm arm);

    void work(const World& world, Controls& controls) final;

protected:
    // Sets the arm's levers.
    virtual void act(Switches& switches) = 0;

    const World& world() const { return *world_; }
    const MachineReading& machine() const { return world_->readings().machines[task_.machine()]; }
    const ToolReading& bucket() const { return world_->readings().tools[tool_]; }
    const MachineModel& model() const { return *task_.model.machines[task_.machine()].model; }

    // Makes a journey with the bucket carried low. Returns whether there is none, or none any more.
    bool travel();
    void setOff(const CrawlerCourse& course) { crawler_.emplace(model(), machine(), course); }

    Assignment task_;
    std::size_t tool_;
    Arm arm_;
    std::optional<Crawler> crawler_;
    double swing_ = 0;  // of the cab against the tracks on a journey, rad

private:
    const World* world_ = nullptr;
};

std::unique_ptr<Skill> makeTruckLoadingSkill(const Assignment& task, const Arm& arm);
std::unique_ptr<Skill> makeSlingingSkill(const Assignment& task, const Arm& arm);  // hook and set_down

}  // namespace berm
