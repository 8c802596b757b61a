#include <fstream>
#include <iterator>

#include "app/operator/choice.hpp"
#include "app/scenario/power_reader.hpp"
#include "physics/world/world.hpp"
#include "tests/physics/power/test_machines.hpp"

namespace berm {
namespace {

// The complaint about a machine's power once one piece of its file is changed.
std::string complaint(const char* file, const std::string& piece, const std::string& with) {
    std::ifstream in(dataFolder() / file);
    std::string text(std::istreambuf_iterator<char>(in), {});
    text.replace(text.find(piece), piece.size(), with);
    MachineModel model = *readMachineFile(dataFolder() / file);
    model.actuators.clear();
    model.powertrain = {};
    const JsonValue top = JsonValue::parse(text, "m.json");
    try {
        readPowertrain(top, Paints(top["paints"]), model);
    } catch (const InputError& error) {
        return error.what();
    }
    return "none";
}

TEST(PowerReader, NamesWhatIsWrong) {
    using testing::HasSubstr;
    EXPECT_THAT(complaint(kCart, "[7, 12, 21]", "[7, 5]"), HasSubstr("faster than the gear before"));
    EXPECT_THAT(complaint(kCart, R"("format": 1)", R"("power_kw": 9)"), HasSubstr("one or the other"));
    EXPECT_THAT(complaint(kCart, R"("float": true)", R"("pumps": ["man"])"), HasSubstr("main"));
    EXPECT_THAT(complaint(kCart, R"("float": true)", R"("relief": 4e7)"), HasSubstr("lift.relief must be"));
    EXPECT_THAT(complaint(kCart, R"("float": true)", R"("opposed": true)"), HasSubstr("to one side of its hinge"));
    EXPECT_THAT(complaint(kCart, R"("extend": 0.6)", R"("extend": 0.9)"), HasSubstr("kick_outs.extend must be"));
    EXPECT_THAT(complaint(kExcavator, R"("flow_l_min": 210)", R"("flow_l_min": 50)"), HasSubstr("at least the 203.3"));
}

TEST(Script, MovesSwitchesFromWhereAColdStartLeftThem) {
    const Scenario scenario = readScenario(JsonValue::parse(R"({
        "format": 1, "terrain": {"size": [20, 20], "cell": 0.25, "soil": "sand-1"},
        "machines": [{"model": "excavator", "at": [10, 10], "start": "cold",
                      "controls": [{"t": 0, "ignition": 1, "hook": true, "throttle": 0.4, "gear": 2}]}]})",
                                                            "s.json"));
    const World world(scenario.model, 1);
    Controls controls;
    makeOperator(OperatorKind::script, scenario)->work(world, controls);
    const Switches& switches = controls.switches.at(0);
    EXPECT_TRUE(switches.ignition && switches.hook && switches.lock && !switches.belt);
    EXPECT_EQ(switches.throttle, 0.4);
    EXPECT_EQ(switches.gear, 2);
}

TEST(Script, LeavesATruckWithAJobToItsOwnDriver) {
    const Scenario scenario = readScenario(JsonValue::parse(R"({
        "format": 1, "terrain": {"size": [70, 60], "cell": 0.25, "soil": "sand-1"},
        "machines": [{"model": "truck", "at": [15, 30], "job": {"from": [35, 30], "to": [50, 45]}},
                     {"model": "truck", "at": [15, 10], "job": {"from": [35, 10], "to": [50, 20]},
                      "controls": [{"t": 0, "horn": 1}]}]})",
                                                            "s.json"));
    for (const OperatorKind kind : {OperatorKind::script, OperatorKind::idle}) {
        World world(scenario.model, 1);
        const auto hands = makeOperator(kind, scenario);
        Controls controls;
        for (int k = 0; k < 4 * kStepsPerSecond; ++k) {
            hands->work(world, controls);
            world.step(controls);
        }
        EXPECT_EQ(std::abs(world.readings().machines[0].speed) > 0.2, kind == OperatorKind::script);
        EXPECT_NEAR(world.readings().machines[1].speed, 0, 0.05);
    }
}

}  // namespace
}  // namespace berm
