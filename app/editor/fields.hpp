// The rows in which an exercise's values are set. Each fills the Ui's column.
#pragma once

#include <string>
#include <vector>

#include "app/editor/manuscript.hpp"
#include "app/ui/text_field.hpp"

namespace berm {

class Fields {
public:
    // Where a text is being asked for on a page of its own.
    struct Asking {
        TextPrompt prompt;
        std::string at;
    };

    Fields(Ui& ui, Manuscript& file, Asking& asking) : ui_(ui), file_(file), asking_(asking) {}

    void thing(const std::string& thing, std::size_t& point);  // `point` is 0 for all of them, or one from 1
    void exercise();
    void site();
    void rules();
    void limits();

private:
    struct Span {
        double low = 0, high = 1, step = 0.1;
        const char* unit = "";
    };

    void number(const std::string& label, const std::string& at, const Span& span, double fallback);
    void flag(const std::string& label, const std::string& at, bool fallback = false);
    void text(const std::string& label, const std::string& at, std::size_t most = 100);
    void choice(const std::string& label, const std::string& at, std::vector<std::string> names,
                const std::string& fallback);
    bool present(const std::string& label, const std::string& at, const std::string& json);
    void among(const std::string& label, const std::string& at, const std::string& list);

    void place(const std::string& thing, std::size_t& point);
    void machine(const std::string& thing);
    void earthwork(const std::string& thing);
    void prop(const std::string& thing);
    void fixture(const std::string& thing);
    void step(const std::string& thing);
    void goal(const std::string& thing, const std::string& kind);

    const MachineModel* machineAt(const std::string& number) const;

    Ui& ui_;
    Manuscript& file_;
    Asking& asking_;
};

}  // namespace berm
