#include "app/recording/fields.hpp"

namespace berm::rec {
namespace {

// The units: m, rad, m/s, N, kg and shares.
constexpr double kFine = 1e-4, kCoarse = 0.01, kAngle = 1e-4, kSpeed = 0.01, kForce = 100, kMass = 1, kShare = 0.01;
constexpr std::int64_t kAny = 1'000'000'000, kBits = 0xFFFF'FFFF;
constexpr std::int64_t kWidestBed = 1024;  // samples

void list(Fields& f, Pose& pose) {
    f.real(pose.position, kFine);
    Quat& q = pose.rotation;
    for (double* part : {&q.w, &q.x, &q.y, &q.z}) f.real(*part, 5e-5);
    if (f.reading()) q = glm::normalize(q);
}

void list(Fields& f, ToolReading& tool) {
    list(f, tool.pose);
    f.real(tool.velocity, kSpeed);
    f.real(tool.force, kForce);
    f.real(tool.load, kMass);
}

void list(Fields& f, Switches& s) {
    for (bool* on : {&s.ignition, &s.lock, &s.belt, &s.horn, &s.inspect, &s.hook, &s.floating, &s.kickOuts, &s.report})
        f.flag(*on);
    f.real(s.throttle, kShare);
    f.whole(s.gear, -99, 99);
    f.whole(s.station, -1, 31);
}

void list(Fields& f, MachineReading& m) {
    f.real(m.position, kFine);
    for (double* angle : {&m.heading, &m.pitch, &m.roll, &m.swing}) f.real(*angle, kAngle);
    f.real(m.speed, kSpeed);
    f.real(m.slip, kShare);
    f.real(m.power, 100);
    f.real(m.fuel, 1e-3);
    f.real(m.revs, 0.1);
    f.real(m.pressure, 1e5);
    f.whole(m.gear, -99, 99);
    f.flag(m.relieving);
    f.setList(m.parts, [&](Pose& pose) { list(f, pose); });
    f.setList(m.angles, [&](double& angle) { f.real(angle, kAngle); });
    const auto share = [&](double& value) { f.real(value, kShare); };
    f.setList(m.strains, share);
    f.setList(m.rates, share);
    f.setList(m.levers, share);
    list(f, m.switches);
}

void listGuidance(Fields& f, MachineReading& m) {
    f.flag(m.switches.autoBlade);
    f.real(m.switches.gradeOffset, kFine);
    f.flag(m.onAuto);
}

void listBodies(Fields& f, Readings& r) {
    f.setList(r.beds, [&](BedReading& bed) {
        list(f, bed.pose);
        f.real(bed.load, kMass);
    });
    f.setList(r.blocks, [&](Pose& pose) { list(f, pose); });
    f.setList(r.props, [&](PropReading& prop) {
        list(f, prop.pose);
        f.real(prop.cover, kCoarse);
        f.flag(prop.asleep);
    });
}

void listSling(Fields& f, SlingReading& sling, const Readings& r) {
    f.flag(sling.hooked);
    bool block = sling.load.kind == Thing::Kind::block;
    f.flag(block);
    const std::int64_t loads = block ? std::ssize(r.blocks) : std::ssize(r.props);
    f.whole(sling.load.number, 0, loads - 1);
    if (f.reading()) {
        sling.load.kind = block ? Thing::Kind::block : Thing::Kind::prop;
        sling.hooked = sling.hooked && loads > 0;
    }
    f.real(sling.eye, 10 * kFine);
    f.real(sling.end, 10 * kFine);
    f.real(sling.length, 10 * kFine);
    f.real(sling.mass, kMass);
    f.real(sling.tension, kForce);
}

void list(Fields& f, PersonReading& person) {
    f.real(person.position, 10 * kFine);
    f.real(person.heading, 10 * kAngle);
    f.real(person.speed, kSpeed);
    f.real(person.walked, 10 * kFine);
    f.flag(person.present);
}

void listWorksite(Fields& f, WorksiteReading& site, std::int64_t machines) {
    f.list(site.people, [&](PersonReading& person) { list(f, person); });
    const auto standing = [&](StandingReading& thing) {
        list(f, thing.pose);
        f.flag(thing.knocked);
        f.whole(thing.by, -1, machines - 1);
    };
    f.setList(site.cones, standing);
    f.setList(site.stakes, standing);
    f.setList(site.walks, [&](WalkReading& walk) {
        f.flag(walk.onFoot);
        list(f, walk.walker);
        f.whole(walk.at, -1, 31);
        f.whole(walk.checked, 0, kBits);
        f.whole(walk.reported, 0, kBits);
    });
    f.list(site.hoses, [&](BurstHose& hose) {
        f.whole(hose.machine, 0, machines - 1);
        f.whole(hose.lever, 0, std::tuple_size_v<Levers> - 1);
        f.real(hose.place, 10 * kFine);
        f.real(hose.since, 1e-3);
    });
    f.list(site.wallFalls, [&](Vec3& place) { f.real(place, kCoarse); });
    if (machines == 0) site.hoses.clear();
}

void list(Fields& f, ZoneFigures& zone) {
    f.flag(zone.active);
    f.flag(zone.shearing);
    for (double* value : {&zone.angle, &zone.rake, &zone.depth, &zone.length}) f.real(*value, 1e-3);
    for (double* mass : {&zone.wedgeMass, &zone.carriedMass, &zone.fluidMass}) f.real(*mass, kMass);
    f.real(zone.toolForce, kForce);
    f.real(zone.planeForce, kForce);
    f.real(zone.ahead, 1e-3);
}

void listZones(Fields& f, ZoneView& zones) {
    const std::int64_t last = std::ssize(zones.figures) - 1;
    f.setList(zones.figures, [&](ZoneFigures& zone) { list(f, zone); });
    f.list(zones.wedges, [&](WedgeView& wedge) {
        for (Vec3& corner : wedge.right) f.real(corner, kCoarse);
        for (Vec3& corner : wedge.left) f.real(corner, kCoarse);
        f.whole(wedge.tool, 0, last);
    });
    f.list(zones.aggregates, [&](AggregateView& aggregate) {
        f.real(aggregate.centre, kCoarse);
        f.real(aggregate.velocity, kSpeed);
        f.real(aggregate.mass, kMass);
        f.flag(aggregate.carried);
        f.whole(aggregate.tool, 0, last);
    });
    f.list(zones.forces, [&](ForceView& force) {
        f.whole(force.kind, 0, 3);
        f.real(force.point, kCoarse);
        f.real(force.force, kForce);
        f.whole(force.tool, -1, last);
    });
    if (last >= 0) return;
    zones.wedges.clear();
    zones.aggregates.clear();
}

void list(Fields& f, Marker& marker) {
    f.whole(marker.kind, 0, 4);
    f.real(marker.at, kCoarse);
    f.real(marker.radius, kCoarse);
    bool headed = marker.heading.has_value();
    double heading = marker.heading.value_or(0);
    f.flag(headed);
    f.real(heading, 10 * kAngle);
    if (headed && f.reading()) marker.heading = heading;
    f.list(marker.points, [&](Vec2& point) { f.real(point, kCoarse); });
    f.real(marker.progress, kShare);
    f.list(marker.label, [&](char& letter) {
        auto byte = static_cast<unsigned char>(letter);
        f.whole(byte, 0, 255);
        letter = static_cast<char>(byte);
    });
}

}  // namespace

void listFields(Fields& f, Group group, Frame& frame) {
    Readings& r = frame.snapshot.readings;
    switch (group) {
        case Group::totals:
            f.whole(r.particles, 0, kAny);
            f.real(r.particleDiameter, kFine);
            return f.real(r.moved, kMass);
        case Group::tools:
            return f.setList(r.tools, [&](ToolReading& tool) { list(f, tool); });
        case Group::machines:
            return f.setList(r.machines, [&](MachineReading& machine) { list(f, machine); });
        case Group::bodies:
            return listBodies(f, r);
        case Group::slings:
            return f.setList(r.slings, [&](SlingReading& sling) { listSling(f, sling, r); });
        case Group::worksite:
            return listWorksite(f, r.worksite, std::ssize(r.machines));
        case Group::zones:
            return listZones(f, frame.snapshot.zones);
        case Group::markers:
            return f.list(frame.markers, [&](Marker& marker) { list(f, marker); });
        case Group::guidance:
            return f.setList(r.machines, [&](MachineReading& machine) { listGuidance(f, machine); });
        default:
            return;
    }
}

// Each sample is told against the one before it.
void listBed(Fields& f, BedImage& bed) {
    f.whole(bed.columns, 2, kWidestBed);
    f.whole(bed.rows, 2, kWidestBed);
    f.real(bed.corner, kFine);
    f.real(bed.spacing, kFine / 100);
    bed.height.resize(static_cast<std::size_t>(bed.columns) * bed.rows);
    bed.colour.resize(bed.height.size());
    const auto along = [&](std::int64_t& last, std::int64_t value) {
        std::int64_t rise = value - last;
        f.whole(rise, -kAny, kAny);
        return last += rise;
    };
    for (std::int64_t last = 0; float& height : bed.height)
        height = static_cast<float>(along(last, inUnits(height, 0.002))) * 0.002F;
    for (std::size_t part = 0; part < 3; ++part) {
        for (std::int64_t last = 0; auto& colour : bed.colour)
            colour[part] = static_cast<std::uint8_t>(along(last, colour[part]));
    }
}

}  // namespace berm::rec
