#include "app/scenario/machine_parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace berm {

std::vector<JsonValue> partsOrNone(const JsonValue& top, std::string_view key) {
    const auto object = top.find(key);
    if (!object) return {};
    if (object->members().size() > kMostParts) object->fail(fmt::format("may have at most {} entries", kMostParts));
    return object->members();
}

int namedBody(const MachineModel& model, const JsonValue& name) {
    std::vector<std::string_view> names;
    names.reserve(model.bodies.size());
    for (const BodyModel& known : model.bodies) names.emplace_back(known.name);
    return static_cast<int>(name.choice(names));
}

int hingedBody(const MachineModel& model, const JsonValue& name) {
    if (namedBody(model, name) == 0) name.mustBe("a body with a hinge");
    return namedBody(model, name);
}

Mount readMount(const MachineModel& model, const JsonValue& mount) {
    mount.allowKeys({"body", "at"});
    return {namedBody(model, mount["body"]), mount["at"].vec3(kPartPlace)};
}

bool followsLoop(const MachineModel& model, int body) {
    return std::any_of(model.loops.begin(), model.loops.end(), [&](const Loop& loop) {
        return body == loop.link.body || body == model.bodies[loop.link.body].parent;
    });
}

}  // namespace berm
