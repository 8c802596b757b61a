#include "render/cab/cab_controls.hpp"
#include "render/cab/cab_monitor.hpp"
#include "tests/app/cab/seated.hpp"

namespace berm::render {
namespace {

using Kind = CabControl::Kind;

struct Move {
    Kind kind;
    Vec3 from, by;  // of its tip, or of the far side of a wheel
};

template <class Change>
std::vector<Move> movesFor(Seated& seat, bool sae, const Change& change) {
    const MachineReading before = seat.reading();
    change();
    std::vector<Move> moves;
    for (const CabControl& control : layOutControls(seat.machine, cabOf(seat.machine))) {
        const Vec3 tip = control.kind == Kind::wheel ? Vec3(0.17, 0, 0) : Vec3(0, 0, 0.15);
        const Vec3 from = controlPose(control, before, sae).toParent(tip);
        const Vec3 by = controlPose(control, seat.reading(), sae).toParent(tip) - from;
        if (glm::length(by) > 1e-9) moves.push_back({control.kind, from, by});
    }
    seat.reading() = before;
    return moves;
}

// `side` is 1 for the left hand, and -1 for the right.
void expectMove(Seated& seat, const std::string& lever, Kind kind, double side, const Vec3& way, bool sae = false) {
    const std::vector<Move> moves = movesFor(seat, sae, [&] { seat.lever(lever) = 0.6; });
    ASSERT_EQ(moves.size(), 1) << lever;
    EXPECT_EQ(moves[0].kind, kind) << lever;
    EXPECT_GE(side * moves[0].from.y, 0) << lever;
    EXPECT_GT(glm::dot(glm::normalize(moves[0].by), way), 0.6) << lever;
}

const Vec3 kAhead(1, 0, 0), kLeft(0, 1, 0);

// By ISO 10968. Positive levers are: stick out, swing left, boom up and curl.
TEST(CabControls, AnExcavatorsMoveAsTheHandsDoInEitherPattern) {
    Seated seat("mini-excavator");
    for (const bool sae : {false, true}) {
        expectMove(seat, "stick", Kind::joystick, sae ? -1 : 1, kAhead, sae);
        expectMove(seat, "boom", Kind::joystick, sae ? 1 : -1, -kAhead, sae);
        expectMove(seat, "swing", Kind::joystick, 1, kLeft, sae);
        expectMove(seat, "bucket", Kind::joystick, -1, kLeft, sae);
    }
    expectMove(seat, "track_left", Kind::travel, 1, kAhead);
    expectMove(seat, "track_right", Kind::travel, -1, kAhead);
    expectMove(seat, "blade", Kind::lever, -1, -kAhead);
    const std::vector<Move> lock = movesFor(seat, false, [&] { seat.reading().switches.lock = true; });
    ASSERT_EQ(lock.size(), 1);
    EXPECT_GT(lock[0].by.z, 0.05);
}

TEST(CabControls, ThoseOfMachinesThatDriveMoveAsTheHandsDo) {
    Seated loader("loader"), dozer("dozer");
    expectMove(loader, "steer", Kind::wheel, 0, kLeft);
    expectMove(loader, "lift", Kind::joystick, -1, -kAhead, true);
    expectMove(loader, "tilt", Kind::joystick, -1, kLeft);
    expectMove(loader, "brake", Kind::pedal, -1, {0, 0, -1});
    expectMove(dozer, "drive", Kind::joystick, 1, kAhead, true);
    expectMove(dozer, "steer", Kind::joystick, 1, kLeft);
    expectMove(dozer, "tilt", Kind::joystick, -1, -kLeft);
}

TEST(CabControls, EveryLeverMovesSomething) {
    for (const std::string name : kMachines) {
        Seated seat(name);
        for (const std::string& lever : seat.machine.levers) {
            EXPECT_FALSE(movesFor(seat, false, [&] { seat.lever(lever) = 1; }).empty()) << name << " " << lever;
        }
    }
}

TEST(Monitor, ReadsTheMachineInAnOperatorsUnits) {
    Seated seat("excavator");
    MachineReading& reading = seat.reading();
    reading.revs = 2 * kPi * 30;
    reading.fuel = 100;
    seat.readings.tools[0].load = 1234;

    // Nose up by 20 degrees, and then swung to the right, which puts the seat's left side uphill.
    reading.pitch = radians(20);
    Quat& seatTurn = reading.parts[seat.machine.cabPart].rotation;
    seatTurn = turn(1, reading.pitch);
    MonitorFigures figures = monitorFigures(*seat.model, seat.readings, 0, true);
    EXPECT_EQ(figures.revs, 1800);
    EXPECT_EQ(figures.fuelLeft, 75);
    EXPECT_EQ(figures.payload, 123);
    EXPECT_EQ(std::pair(figures.pitch, figures.roll), std::pair(20, 0));
    EXPECT_EQ(figures.warning, "RELIEF");
    seatTurn *= turn(-kPi / 2, 0);
    figures = monitorFigures(*seat.model, seat.readings, 0, false);
    EXPECT_EQ(std::pair(figures.pitch, figures.roll), std::pair(0, 20));
    EXPECT_EQ(figures.warning, "");
    reading.roll = radians(-16);
    EXPECT_EQ(monitorFigures(*seat.model, seat.readings, 0, true).warning, "TILT");
}

TEST(Monitor, RedrawsOnlyWhatChangedAndEndsAsIfDrawnAfresh) {
    MonitorFigures figures{.revs = 1500, .ratedRevs = 2000, .gear = "F2"};
    Monitor monitor(1);
    monitor.show(figures);
    const std::uint64_t revision = monitor.texture()->revision();
    monitor.show(figures);
    EXPECT_EQ(monitor.texture()->revision(), revision);
    for (int* figure : {&figures.revs, &figures.payload, &figures.fuelLeft, &figures.fuelUsed, &figures.pitch,
                        &figures.roll, &figures.speed}) {
        const Texture before = *monitor.texture();
        *figure += figure == &figures.fuelLeft ? -10 : 10;
        monitor.show(figures);
        EXPECT_NE(monitor.texture()->texels(0), before.texels(0));
        EXPECT_LE(monitor.texture()->blocksTouchedSince(before.revision()).size(), 9) << "of 30";
    }
    Monitor fresh(1);
    fresh.show(figures);
    EXPECT_EQ(monitor.texture()->texels(0), fresh.texture()->texels(0));
}

}  // namespace
}  // namespace berm::render
