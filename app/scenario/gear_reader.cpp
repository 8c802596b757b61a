#include "app/scenario/gear_reader.hpp"

namespace berm {
namespace {

void readTrack(const JsonValue& value, const Paints& paints, MachineModel& model) {
    value.allowKeys({"sprocket", "length", "radius", "width", "shoes", "paint"});
    const int sprocket = hingedBody(model, value["sprocket"]);
    if (model.bodies[sprocket].axis != Vec3(0, 1, 0)) value["sprocket"].mustBe("a body whose hinge has the axis \"y\"");
    model.tracks.push_back({sprocket, value["length"].number(kPartLength), value["radius"].number(kPartLength),
                            value["width"].number(kPartLength), value["shoes"].integer(8, 100),
                            paints.painted(value["paint"]).colour});
}

}  // namespace

void readTracksAndTyres(const JsonValue& top, const Paints& paints, MachineModel& model) {
    for (const JsonValue& track : top.itemsOrNone("tracks", 4)) readTrack(track, paints, model);
}

}  // namespace berm
