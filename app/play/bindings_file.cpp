#include "app/play/bindings_file.hpp"

#include <algorithm>

#include "app/files/data_folder.hpp"
#include "input/fitting.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostKeys = 8, kMostLevers = 16, kMostLayouts = 64;

// The index of the text among a table's entries, each of which has a name.
template <class Table>
std::size_t choiceIn(const JsonValue& value, const Table& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& entry : table) names.emplace_back(entry.name);
    return value.choice(names);
}

Binding readBinding(const JsonValue& value,
                    const std::vector<std::string_view>& allowed = {"label", "keys", "pad", "rig"}) {
    value.allowKeys(allowed);
    Binding binding{.label = value["label"].text()};
    for (const JsonValue& key : value.itemsOrNone("keys", kMostKeys)) {
        binding.keys.push_back(namedKeys()[choiceIn(key, namedKeys())].key);
    }
    if (const auto pad = value.find("pad")) binding.pad = static_cast<PadControl>(choiceIn(*pad, kPadControls));
    for (const JsonValue& part : value.itemsOrNone("rig", kMostKeys)) {
        binding.rig.push_back(static_cast<RigControl>(choiceIn(part, kRigControls)));
    }
    return binding;
}

Binding readBindingOrNone(const JsonValue& owner, std::string_view key) {
    const std::optional<JsonValue> value = owner.find(key);
    return value ? readBinding(*value) : Binding{};
}

Binding readButton(const JsonValue& value) {
    Binding binding = readBinding(value);
    if (binding.pad && !isButton(*binding.pad)) value["pad"].mustBe("a button, not a stick or a trigger");
    return binding;
}

std::vector<AxisBinding> readLevers(const JsonValue& levers) {
    std::vector<AxisBinding> axes;
    for (const JsonValue& lever : levers.items(1, kMostLevers)) {
        lever.allowKeys({"name", "label", "plus", "minus", "pedal"});
        const std::string name = lever["name"].text();
        const auto same = [&](const AxisBinding& axis) { return axis.name == name; };
        if (std::any_of(axes.begin(), axes.end(), same)) lever["name"].mustBe("a lever that is not bound already");
        axes.push_back({name, readBinding(lever["plus"]), readBindingOrNone(lever, "minus"),
                        lever.textOr("label", name), readBindingOrNone(lever, "pedal")});
    }
    return axes;
}

SwitchBinding readSwitch(Switch which, const JsonValue& value) {
    if (!turnsBothWays(which)) return {which, value["label"].text(), readButton(value)};
    value.allowKeys({"label", "plus", "minus"});
    return {which, value["label"].text(), readButton(value["plus"]), readButton(value["minus"])};
}

// A layout's own binding for a switch takes the place of the file's.
std::vector<SwitchBinding> readSwitches(const JsonValue& layout, const JsonValue& top) {
    std::vector<SwitchBinding> switches;
    for (std::size_t k = 0; k < kSwitchNames.size(); ++k) {
        for (const std::optional<JsonValue>& table : {layout.find("switches"), top.find("switches")}) {
            if (!table) continue;
            table->allowKeys({kSwitchNames.begin(), kSwitchNames.end()});
            if (!table->find(kSwitchNames[k])) continue;
            switches.push_back(readSwitch(static_cast<Switch>(k), (*table)[kSwitchNames[k]]));
            break;
        }
    }
    return switches;
}

Layout readLayout(const JsonValue& value, const JsonValue& top, std::size_t place) {
    return {value.textOr("pattern", ""),
            value.textOr("hint", ""),
            value.textOr("stall_advice", ""),
            readLevers(value["levers"]),
            readSwitches(value, top),
            {},
            value.textOr("name", "layout " + std::to_string(place + 1))};
}

void readActions(const JsonValue& actions, Bindings& bindings) {
    actions.allowKeys({kActionNames.begin(), kActionNames.end()});
    for (std::size_t k = 0; k < kActionNames.size(); ++k) {
        const bool optional = static_cast<Action>(k) >= Action::seat;
        if (!optional || actions.find(kActionNames[k])) bindings.actions[k] = readButton(actions[kActionNames[k]]);
    }
}

Bindings readAsWritten(const JsonValue& top) {
    requireFormat(top, 1);
    top.allowKeys({"format", "name", "pattern", "hint", "stall_advice", "dead_zone", "key_rise", "key_fall", "gentle",
                   "gentle_lever", "levers", "layouts", "spare_levers", "switches", "actions"});
    Bindings bindings;
    bindings.deadZone = top.numberOr("dead_zone", {0, 0.9, ""}, bindings.deadZone);
    bindings.keyRise = top.numberOr("key_rise", {0.01, 10, "s"}, bindings.keyRise);
    bindings.keyFall = top.numberOr("key_fall", {0.01, 10, "s"}, bindings.keyFall);
    bindings.gentleLever = top.numberOr("gentle_lever", {0.05, 1, ""}, bindings.gentleLever);
    if (const auto gentle = top.find("gentle")) bindings.gentle = readBinding(*gentle, {"label", "keys"});
    bindings.layouts.push_back(readLayout(top, top, 0));
    for (const JsonValue& layout : top.itemsOrNone("layouts", kMostLayouts)) {
        layout.allowKeys({"name", "pattern", "hint", "stall_advice", "levers", "switches"});
        bindings.layouts.push_back(readLayout(layout, top, bindings.layouts.size()));
    }
    for (const JsonValue& spare : top.itemsOrNone("spare_levers", kMostLevers)) {
        spare.allowKeys({"plus", "minus"});
        bindings.spares.push_back({.plus = readBinding(spare["plus"]), .minus = readBinding(spare["minus"])});
    }
    readActions(top["actions"], bindings);
    return bindings;
}

}  // namespace

Bindings readBindings(const JsonValue& top) {
    Bindings bindings = readAsWritten(top);
    bringUpToDate(bindings, loadShippedBindings());
    return bindings;
}

Bindings loadShippedBindings() {
    return readAsWritten(JsonValue::read(dataFolder() / "assets" / "bindings.json"));
}

}  // namespace berm
