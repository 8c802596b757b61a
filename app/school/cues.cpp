#include "app/school/cues.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace berm {
namespace {

constexpr double kPlainMove = 0.2;  // of a lever

bool travels(const std::string& lever) {
    return lever.starts_with("track_") || lever == "drive" || lever == "steer" || lever == "brake";
}

class CueList {
public:
    CueList(const ControlsKey& key, bool byPad) : key_(key), layout_(*key.status.layout), byPad_(byPad) {}

    void oneWay(const std::string& lever, double way) {
        for (const AxisBinding& axis : layout_.axes) {
            if (axis.name != lever) continue;
            const Binding& binding = way > 0 ? axis.plus : axis.minus;
            if (byPedal(axis)) {
                flick(Switch::direction, way > 0 ? "Forward" : "Reverse", way);
                add(axis.pedal.label, {&axis.pedal});
            } else {
                add(wordsFor(axis, binding), {&binding});
            }
        }
    }

    void bothWays(bool (*wanted)(const std::string&)) {
        for (const AxisBinding& axis : layout_.axes) {
            if (!wanted(axis.name)) continue;
            if (byPedal(axis)) {
                flick(Switch::direction, "Forward", 1);
                flick(Switch::direction, "Reverse", -1);
                add(axis.pedal.label, {&axis.pedal});
            } else {
                add(axis.label, {&axis.plus, &axis.minus});
            }
        }
    }

    void flick(Switch which, const std::string& label, double way = 1, bool done = false) {
        for (const SwitchBinding& binding : layout_.switches) {
            if (binding.which != which) continue;
            const Binding& half = way > 0 ? binding.plus : binding.minus;
            add(label, {&half});
            list_.back().done = done;
            needsList_ = needsList_ || (byPad_ && padLabel(half).empty());
        }
    }

    std::vector<Cue> take() {
        const Binding& lend = key_.of(Action::switches);
        if (needsList_ && lend.bound()) add("Work the switches with the D-pad", {&lend});
        return std::move(list_);
    }

private:
    bool byPedal(const AxisBinding& axis) const {
        return byPad_ && padLabel(axis.plus).empty() && !padLabel(axis.pedal).empty();
    }

    // "Boom up" says it all, but "Ahead" needs its lever: "Left track: ahead".
    static std::string wordsFor(const AxisBinding& axis, const Binding& binding) {
        std::string way = binding.label;
        if (way.empty() || way.starts_with(axis.label)) return way.empty() ? axis.label : way;
        way[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(way[0])));
        return axis.label + ": " + way;
    }

    void add(const std::string& label, std::initializer_list<const Binding*> ways) {
        Cue& cue = list_.emplace_back(Cue{.label = label});
        for (const Binding* way : ways) {
            const std::string pad = padLabel(*way);
            if (!pad.empty() && (byPad_ || way->keys.empty())) {
                cue.pads.push_back(pad);
            } else if (!way->keys.empty()) {
                cue.keys.push_back(key_.keyCap(*way));
            }
        }
    }

    const ControlsKey& key_;
    const Layout& layout_;
    bool byPad_, needsList_ = false;
    std::vector<Cue> list_;
};

void addStartUp(CueList& cues, const Switches& now, bool hornHeard) {
    cues.flick(Switch::belt, "Belt", 1, now.belt);
    cues.flick(Switch::horn, "Horn", 1, hornHeard || now.ignition);
    cues.flick(Switch::ignition, "Start the engine", 1, now.ignition);
    cues.flick(Switch::throttle, "Throttle up (hold)", 1, now.throttle > 0.9);
    cues.flick(Switch::lock, "Open the lock lever", 1, !now.lock);
}

void addShutDown(CueList& cues, const Switches& now) {
    cues.oneWay("boom", -1);
    cues.oneWay("lift", -1);
    cues.flick(Switch::throttle, "Throttle down (hold)", -1, now.throttle < 0.1);
    cues.flick(Switch::lock, "Shut the lock lever", 1, now.lock);
    cues.flick(Switch::ignition, "Stop the engine", 1, !now.ignition);
}

}  // namespace

std::vector<Cue> cuesForStep(const LessonStatus& lesson, const ControlsKey& key, bool byPad) {
    const Step& step = lesson.now();
    const Switches& now = key.status.switches;
    CueList cues(key, byPad);
    switch (step.kind) {
        case Step::Kind::walkRound:
        case Step::Kind::wait:
            break;
        case Step::Kind::startUp:
            addStartUp(cues, now, lesson.hornHeard);
            break;
        case Step::Kind::shutDown:
            addShutDown(cues, now);
            break;
        case Step::Kind::lever:
            cues.oneWay(lesson.leverNames.at(static_cast<std::size_t>(step.lever)), step.way);
            break;
        case Step::Kind::drive:
            cues.bothWays(travels);
            break;
        case Step::Kind::grade:
            cues.bothWays([](const std::string& lever) { return lever != "brake"; });
            break;
        default:
            cues.bothWays([](const std::string& lever) { return !lever.starts_with("track_"); });
    }
    if (step.kind == Step::Kind::hook) cues.flick(Switch::hook, "Hook on", 1, now.hook);
    if (step.kind == Step::Kind::setDown) cues.flick(Switch::hook, "Unhook", 1, !now.hook);
    return cues.take();
}

std::vector<Cue> cuesShown(const LessonStatus& lesson, const ControlsKey& key, bool byPad) {
    CueList cues(key, byPad);
    for (std::size_t k = 0; k < lesson.leverNames.size(); ++k) {
        if (std::abs(lesson.shown[k]) > kPlainMove) cues.oneWay(lesson.leverNames[k], lesson.shown[k]);
    }
    return cues.take();
}

}  // namespace berm
