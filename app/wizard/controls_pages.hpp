// The menu's pages for the controls. They need no window.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "app/ui/text_field.hpp"
#include "app/ui/widgets.hpp"
#include "app/wizard/profile_store.hpp"
#include "app/wizard/rebinder.hpp"
#include "app/wizard/sketch.hpp"
#include "app/wizard/wizard.hpp"

namespace berm {

// Every change acts at once and is saved soon after.
class ControlsPages {
public:
    enum class Page { main, wizard, trial, response, functions, devices, name };

    // Gives the devices the profile that was last used. They must outlive this. With no folder, nothing is kept.
    ControlsPages(Gamepads& devices, Bindings bindings, std::filesystem::path configFolder);
    ~ControlsPages();
    ControlsPages(const ControlsPages&) = delete;
    ControlsPages& operator=(const ControlsPages&) = delete;

    // Between Ui::begin and Ui::end. `elapsed` is in seconds. In a frame that is laid out twice, only the first call
    // may have the presses. Returns false once the user has left, and the next call opens the first page again.
    bool draw(Ui& ui, const PadState& pad, const KeyboardState& keys, double elapsed);

    // About a file that was set aside or could not be saved; mostly empty.
    std::string takeMessage() { return store_.takeMessage(); }

    const ControlProfile& profile() const { return *profile_; }
    Page page() const { return page_; }
    void open(Page page, const PadState& pad);

    // The machine whose controls are shown, by its layout's name.
    void show(const std::string& layout);

private:
    struct Frame {
        Ui& ui;
        const PadState& pad;
        const KeyboardState& keys;
        double elapsed;
    };

    // The list at the left of a page, which is begun, and the room for a picture at its right.
    static Box split(Ui& ui, const Box& room);
    static void muteDevices(Ui& ui);

    void change(ControlProfile profile, const std::vector<int>& handles = {});
    void change(const Draft& draft) { change(draft.profile, draft.handles); }
    void save();
    void saveAll();  // and those that the disk would not take before
    void switchTo(ControlProfile profile);
    void drawDiagram(const Frame& frame, const PadState& pad, const Box& box, std::optional<RigControl> wanted);
    void chooseMachine(Ui& ui);
    void chooseProfile(Ui& ui);
    void choosePattern(Ui& ui);
    void leaveOnBack(Ui& ui);

    bool drawMain(const Frame& frame);
    void drawQuestion(const Frame& frame);
    void drawWizard(const Frame& frame);
    void drawTrial(const Frame& frame);
    void drawResponsePage(const Frame& frame);
    void drawFunctions(const Frame& frame);
    void drawRebinder(const Frame& frame, Rebinder& rebinder);
    void drawDevices(const Frame& frame);
    void drawName(const Frame& frame);
    void rename(const std::string& name);

    Gamepads& devices_;
    Bindings bindings_;
    ProfileStore store_;
    std::shared_ptr<const ControlProfile> profile_;
    std::vector<std::string> names_;    // of the profiles
    std::optional<double> unsavedFor_;  // s

    Page page_ = Page::main;
    bool questionPutOff_ = false, removing_ = false;
    double time_ = 0, idleFor_ = 0;  // s
    std::size_t machine_ = 0, axis_ = 0, device_ = 0;
    std::string typed_;
    TextPrompt prompt_;
    std::unique_ptr<Wizard> wizard_;
    std::unique_ptr<Rebinder> rebinder_;
    Hands hands_;
    Sketch sketch_;
};

}  // namespace berm
