#include "input/fitting.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace berm {
namespace {

template <class Item>
bool has(const std::vector<Item>& items, const Item& item) {
    return std::find(items.begin(), items.end(), item) != items.end();
}

const AxisBinding* axisNamed(const Layout& layout, const std::string& name) {
    const auto found = std::find_if(layout.axes.begin(), layout.axes.end(),
                                    [&](const AxisBinding& axis) { return axis.name == name; });
    return found == layout.axes.end() ? nullptr : &*found;
}

const Layout& nearestLayout(const Bindings& bindings, const std::vector<std::string>& levers) {
    const auto fit = [&](const Layout& layout) {
        const auto shared = std::count_if(layout.axes.begin(), layout.axes.end(),
                                          [&](const AxisBinding& axis) { return has(levers, axis.name); });
        return std::pair(shared, -std::ssize(layout.axes));
    };
    return *std::max_element(bindings.layouts.begin(), bindings.layouts.end(),
                             [&](const Layout& a, const Layout& b) { return fit(a) < fit(b); });
}

// The keys and the parts of the pad that have a use.
class Taken {
public:
    void add(const Binding& binding) {
        keys_.insert(keys_.end(), binding.keys.begin(), binding.keys.end());
        if (binding.pad) pads_.push_back(*binding.pad);
        rig_.insert(rig_.end(), binding.rig.begin(), binding.rig.end());
    }
    void add(const AxisBinding& axis) {
        for (const Binding* binding : {&axis.plus, &axis.minus, &axis.pedal}) add(*binding);
    }

    bool key(const Binding& binding) const {
        return std::any_of(binding.keys.begin(), binding.keys.end(), [&](Key key) { return has(keys_, key); });
    }
    bool anyRig() const { return !rig_.empty(); }
    bool pad(const Binding& binding) const { return binding.pad && has(pads_, *binding.pad); }

    // Half of a pair would move a thing one way only, so both halves go.
    void strip(Binding& plus, Binding& minus) const {
        if (key(plus) || key(minus)) plus.keys = minus.keys = {};
        if (pad(plus) || pad(minus)) plus.pad = minus.pad = std::nullopt;
        for (Binding* way : {&plus, &minus}) std::erase_if(way->rig, [&](RigControl part) { return has(rig_, part); });
    }

private:
    std::vector<Key> keys_;
    std::vector<PadControl> pads_;
    std::vector<RigControl> rig_;
};

// "boom_swing" is shown as "Boom swing".
std::string labelFor(std::string name) {
    std::replace(name.begin(), name.end(), '_', ' ');
    if (!name.empty()) name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return name;
}

std::optional<AxisBinding> freeAxisFor(const std::string& lever, const Bindings& bindings, const Taken& taken) {
    std::vector<AxisBinding> choices;
    for (const Layout& layout : bindings.layouts) {
        if (const AxisBinding* axis = axisNamed(layout, lever)) choices.push_back(*axis);
    }
    for (const AxisBinding& spare : bindings.spares)
        choices.push_back({lever, spare.plus, spare.minus, labelFor(lever)});
    for (AxisBinding& axis : choices) {
        if (taken.key(axis.plus) || taken.key(axis.minus)) continue;
        taken.strip(axis.plus, axis.minus);
        axis.pedal = {};
        if (axis.plus.bound() || axis.minus.bound()) return std::move(axis);
    }
    return std::nullopt;
}

void gainRig(Binding& binding, const Binding& shipped) {
    if (binding.rig.empty()) binding.rig = shipped.rig;
}

void gainRig(Layout& layout, const Bindings& shipped) {
    std::vector<std::string> levers;
    levers.reserve(layout.axes.size());
    for (const AxisBinding& axis : layout.axes) levers.push_back(axis.name);
    const Layout& like = nearestLayout(shipped, levers);
    for (AxisBinding& axis : layout.axes) {
        const AxisBinding* same = axisNamed(like, axis.name);
        if (same == nullptr) continue;
        gainRig(axis.plus, same->plus);
        gainRig(axis.minus, same->minus);
        gainRig(axis.pedal, same->pedal);
    }
    for (SwitchBinding& binding : layout.switches) {
        for (const SwitchBinding& same : like.switches) {
            if (same.which != binding.which) continue;
            gainRig(binding.plus, same.plus);
            gainRig(binding.minus, same.minus);
        }
    }
}

// One that finds its keys taken still comes, for a pad's list and for a profile to bind.
void gainGuidance(Layout& layout, const Layout& shipped, const Taken& taken) {
    for (SwitchBinding binding : shipped.switches) {
        const auto same = [&](const SwitchBinding& own) { return own.which == binding.which; };
        if (binding.which < Switch::guidance || std::any_of(layout.switches.begin(), layout.switches.end(), same))
            continue;
        for (Binding* way : {&binding.plus, &binding.minus})
            std::erase_if(way->keys, [&](Key key) { return taken.key({.keys = {key}}); });
        const auto later = [&](const SwitchBinding& own) { return own.which > binding.which; };
        layout.switches.insert(std::find_if(layout.switches.begin(), layout.switches.end(), later), binding);
    }
}

}  // namespace

void bringUpToDate(Bindings& bindings, const Bindings& shipped) {
    Taken taken;
    taken.add(bindings.gentle);
    for (const Binding& action : bindings.actions) taken.add(action);
    for (const AxisBinding& spare : bindings.spares) taken.add(spare);
    for (const Layout& layout : bindings.layouts) {
        for (const AxisBinding& axis : layout.axes) taken.add(axis);
        for (const SwitchBinding& binding : layout.switches) {
            taken.add(binding.plus);
            taken.add(binding.minus);
        }
    }
    for (auto k = static_cast<std::size_t>(Action::menu); k < kActionNames.size(); ++k) {
        Binding& action = bindings.actions[k];
        if (!action.label.empty()) continue;
        action = {.label = shipped.actions[k].label, .keys = shipped.actions[k].keys};
        std::erase_if(action.keys, [&](Key key) { return taken.key({.keys = {key}}); });
    }
    for (Layout& layout : bindings.layouts) gainGuidance(layout, shipped.layouts.front(), taken);
    if (taken.anyRig()) return;
    for (std::size_t k = 0; k < kActionNames.size(); ++k) gainRig(bindings.actions[k], shipped.actions[k]);
    for (Layout& layout : bindings.layouts) gainRig(layout, shipped);
}

Layout fitLayout(const Bindings& bindings, const std::vector<std::string>& levers,
                 const std::vector<Switch>& switches) {
    Layout layout = nearestLayout(bindings, levers);
    std::erase_if(layout.axes, [&](const AxisBinding& axis) {
        return !has(levers, axis.name) || !(axis.plus.bound() || axis.minus.bound() || axis.pedal.bound());
    });
    if (layout.axes.empty()) layout = {.switches = layout.switches, .name = "other"};

    Taken taken;
    for (const Binding& action : bindings.actions) taken.add(action);
    for (const AxisBinding& axis : layout.axes) taken.add(axis);
    for (const std::string& lever : levers) {
        if (axisNamed(layout, lever) != nullptr) continue;
        if (std::optional<AxisBinding> axis = freeAxisFor(lever, bindings, taken)) {
            taken.add(*axis);
            layout.axes.push_back(std::move(*axis));
        } else {
            layout.unbound.push_back(lever);
        }
    }

    const bool pedal = std::any_of(layout.axes.begin(), layout.axes.end(), [](const AxisBinding& axis) {
        return axis.pedal.bound() || !axis.pedal.rig.empty();
    });
    std::erase_if(layout.switches, [&](const SwitchBinding& binding) {
        return binding.which == Switch::direction ? !pedal : !has(switches, binding.which);
    });
    for (SwitchBinding& binding : layout.switches) taken.strip(binding.plus, binding.minus);
    return layout;
}

}  // namespace berm
