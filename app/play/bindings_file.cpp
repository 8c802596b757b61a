#include "app/play/bindings_file.hpp"

#include <algorithm>

#include "app/scenario/data_folder.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostKeys = 8, kMostLevers = 16;

// The index of the text among a table's entries, each of which has a name.
template <class Table>
std::size_t choiceIn(const JsonValue& value, const Table& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& entry : table) names.emplace_back(entry.name);
    return value.choice(names);
}

Binding readBinding(const JsonValue& value, const std::vector<std::string_view>& allowed = {"label", "keys", "pad"}) {
    value.allowKeys(allowed);
    Binding binding{.label = value["label"].text()};
    for (const JsonValue& key : value.itemsOrNone("keys", kMostKeys)) {
        binding.keys.push_back(namedKeys()[choiceIn(key, namedKeys())].key);
    }
    if (const auto pad = value.find("pad")) binding.pad = static_cast<PadControl>(choiceIn(*pad, kPadControls));
    return binding;
}

void readLevers(const JsonValue& levers, Bindings& bindings) {
    for (const JsonValue& lever : levers.items(1, kMostLevers)) {
        lever.allowKeys({"name", "label", "plus", "minus"});
        const std::string name = lever["name"].text();
        const auto same = [&](const AxisBinding& axis) { return axis.name == name; };
        if (std::any_of(bindings.axes.begin(), bindings.axes.end(), same)) {
            lever["name"].mustBe("a lever that is not bound already");
        }
        bindings.axes.push_back(
            {name, readBinding(lever["plus"]), readBinding(lever["minus"]), lever.textOr("label", name)});
    }
}

void readActions(const JsonValue& actions, Bindings& bindings) {
    actions.allowKeys({kActionNames.begin(), kActionNames.end()});
    for (std::size_t k = 0; k < kActionNames.size(); ++k) {
        const JsonValue action = actions[kActionNames[k]];
        const Binding& binding = bindings.actions[k] = readBinding(action);
        if (binding.pad && !isButton(*binding.pad)) action["pad"].mustBe("a button, not a stick or a trigger");
    }
}

}  // namespace

Bindings readBindings(const JsonValue& top) {
    requireFormat(top, 1);
    top.allowKeys({"format", "pattern", "hint", "dead_zone", "key_rise", "key_fall", "gentle", "gentle_lever", "levers",
                   "actions"});
    Bindings bindings{.pattern = top.textOr("pattern", ""), .hint = top.textOr("hint", "")};
    bindings.deadZone = top.numberOr("dead_zone", {0, 0.9, ""}, bindings.deadZone);
    bindings.keyRise = top.numberOr("key_rise", {0.01, 10, "s"}, bindings.keyRise);
    bindings.keyFall = top.numberOr("key_fall", {0.01, 10, "s"}, bindings.keyFall);
    bindings.gentleLever = top.numberOr("gentle_lever", {0.05, 1, ""}, bindings.gentleLever);
    if (const auto gentle = top.find("gentle")) bindings.gentle = readBinding(*gentle, {"label", "keys"});
    readLevers(top["levers"], bindings);
    readActions(top["actions"], bindings);
    return bindings;
}

Bindings loadShippedBindings() {
    return readBindings(JsonValue::read(dataFolder() / "assets" / "bindings.json"));
}

}  // namespace berm
