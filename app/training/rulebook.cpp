#include "app/training/rulebook.hpp"

namespace berm {
namespace {

struct Entry {
    RuleText text;
    Sanction sanction;
};

constexpr Sanction kFail{Severity::fail, 100}, kWarn{Severity::warning, 0};
constexpr Sanction penalty(double points, double most = 100) {
    return {Severity::penalty, points, most};
}
constexpr bool kCare = false;

// In the order of Rule. The limits follow US practice (OSHA 1926 Subpart P); the points are Berm's own.
constexpr std::array<Entry, kRules> kEntries{{
    {{"trench_sides", "Trench sides too steep",
      "Cut the sides back as you go down, a layer at a time, before you dig deeper."},
     kFail},
    {{"spoil_set_back", "Spoil too near the edge",
      "Swing farther out before you dump, and pull back any spoil that has run toward the edge."},
     penalty(20)},
    {{"machine_set_back", "Machine too near the edge",
      "Stand farther back and use the reach. An edge gives way without warning."},
     penalty(20)},
    {{"service_near", "Too near a buried service",
      "Stop short of the marks, and leave the soil round the service to be dug by hand."},
     penalty(30)},
    {{"service_strike", "Buried service struck",
      "Find the marks before you dig, and keep the teeth well clear of them."},
     kFail},
    {{"overhead_line", "Too near the power line",
      "Look up before you raise the boom. Keep it low and reach out with the stick."},
     kFail},
    {{"over_cab", "Bucket over the truck's cab", "Bring the bucket in over the side or the tail of the body."}, kFail},
    {{"truck_strike", "Truck struck",
      "Raise the bucket above the side before you bring it in, and again before you leave.", kCare},
     penalty(25)},
    {{"high_drop", "Soil dropped from too high", "Hold the bucket just above the body before you open it.", kCare},
     penalty(15)},
    {{"overload", "Truck overloaded", "Count the buckets, and make the last a part load."}, penalty(25)},
    {{"person_under_tool", "Somebody under the bucket", "Stop when anybody comes near, and wait until they are clear."},
     kFail},
    {{"person_in_swing", "Somebody inside the tail swing",
      "Check the mirrors and the camera before you swing. Stop until they are clear."},
     kFail},
    {{"person_struck", "Somebody struck",
      "Look all round before you move, sound the horn, and stop for anybody on foot."},
     kFail},
    {{"travel_height", "Bucket at the wrong height for travel",
      "Set the bucket at carrying height before you move off. It keeps the machine stable and the view clear."},
     penalty(1, 40)},
    {{"slope", "Slope too steep", "Go straight up or down a slope, with the tool low. Do not turn on it."}, kWarn},
    {{"rollover", "Machine rolled over",
      "Keep off steep ground and edges, keep the load low and close, and turn slowly."},
     kFail},
    {{"spin", "Tracks or tyres spinning",
      "Ease off and lift the tool a little as soon as the machine stops gaining ground.", kCare},
     penalty(10)},
    {{"end_stop", "End stop slammed", "Ease the lever back before the cylinder reaches the end of its stroke.", kCare},
     penalty(5, 30)},
    {{"sweeping", "Sweeping with the swing",
      "Lift the bucket clear before you swing. The arm is not built for side loads.", kCare},
     penalty(10)},
    {{"ripper_turn", "Ripper left in the ground",
      "Raise the shanks clear before you turn or back. They are strong only straight ahead.", kCare},
     penalty(20)},
    {{"relief", "Held on relief", "When the tool stalls, let go and take a thinner cut. Relief only heats the oil.",
      kCare},
     penalty(10, 40)},
    {{"belt", "Seat belt not worn", "Fasten the belt before you start. The cab protects you only if you stay in it."},
     penalty(25)},
    {{"horn", "No horn before starting", "Sound the horn just before you start, to warn anybody whom you cannot see."},
     penalty(10)},
    {{"lock_lever", "Lock lever left open",
      "Shut the lock lever before you start or stop the engine, or leave the seat."},
     penalty(15)},
    {{"tool_raised", "Tool left in the air", "Lower the tool to the ground first. A raised one can fall."},
     penalty(15)},
    {{"engine_left", "Engine left running", "Switch off before you leave the seat."}, penalty(15)},
    {{"missed_defect", "Defect missed", "Look closely at each check point, and report what is wrong before you start."},
     penalty(35)},
    {{"false_defect", "Sound part reported", "Report only what you can see to be wrong.", kCare}, penalty(20)},
    {{"knocked_down", "Cone or stake knocked down", "Slow down, and watch the corners of the machine and the tool."},
     penalty(10)},
    {{"collision", "Collision", "Move slowly near other things, and watch the whole arm and the tail.", kCare},
     penalty(25)},
    {{"burst_hose", "Working on with a burst hose", "Lower the tool, shut the lock lever and switch off at once."},
     penalty(40)},
    {{"load_downhill", "Load carried on the downhill side",
      "Keep a loaded bucket uphill: drive up forward, and come down in reverse."},
     penalty(30)},
    {{"dropped_load", "Load dropped from the sling", "Lower the load until the sling is slack, and only then unhook."},
     kFail},
    {{"stray_digging", "Digging outside the marks",
      "Dig only where you are told to. Nobody has looked for services anywhere else."},
     penalty(20)},
    {{"spillage", "Soil spilt round the truck",
      "Keep the bucket curled until it is over the middle of the body, and open it slowly.", kCare},
     penalty(10)},
}};

}  // namespace

Rulebook::Rulebook() {
    for (std::size_t k = 0; k < kRules; ++k) sanctions[k] = kEntries[k].sanction;
}

const RuleText& textOf(Rule rule) {
    return kEntries[static_cast<std::size_t>(rule)].text;
}

}  // namespace berm
