// What SDL is given to play, as its `disk` driver writes it; and what a gamepad is given to feel.
#include <SDL.h>
#include <gmock/gmock.h>

#include <thread>

#include "app/audio/sound.hpp"
#include "input/gamepads.hpp"
#include "tests/app/audio/spectrum.hpp"
#include "tests/app/audio/yard.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

struct DiskDriver : testing::Test {
    DiskDriver() {
        SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
        SDL_setenv("SDL_DISKAUDIOFILE", (folder / "sound.raw").string().c_str(), 1);
        SDL_setenv("SDL_DISKAUDIODELAY", "2", 1);  // ms between buffers, ten times as fast as a sound card
        sound.emplace();
        sound->begin(yard.model);
        sound->listenFrom({{30, 10, 2}, {1, 0, 0}, false});
    }

    // The sound of the last step goes on, so this waits on the file's length and not on a clock.
    Signal listen() const {
        constexpr std::size_t kSecond = 4 * 48000;  // bytes
        const auto length = [&] { return std::filesystem::file_size(folder / "sound.raw") / 4 * 4; };
        const std::size_t settled = length() + kSecond;
        while (length() < settled + kSecond) std::this_thread::sleep_for(std::chrono::milliseconds(5));
        return channel(folder.read("sound.raw").substr(settled, kSecond));
    }

    Signal listenAfter(double seconds) {
        sound->hear(yard.run(seconds), 0);
        return listen();
    }

    ScratchFolder folder;
    Yard yard;
    std::optional<Sound> sound;
};

TEST_F(DiskDriver, PitchFollowsRevs) {
    ASSERT_EQ(sound->note(), "");
    std::vector<double> pitches;
    for (const double throttle : {1.0, 0.5, 0.0}) {
        yard.switches.throttle = throttle;
        pitches.push_back(Spectrum(listenAfter(3)).strongest(30, 250));
        // Six cylinders fire three times a turn. A second of sound resolves a steady line to well under 0.3 Hz.
        EXPECT_NEAR(pitches.back(), 3 * yard.machine().revs / (2 * kPi), 0.3);
    }
    EXPECT_GT(pitches.front(), 2 * pitches.back());
}

// SDL takes a write that fails as it takes a headset that is pulled out.
TEST_F(DiskDriver, ALostDeviceIsToldOfAndFoundAgainAtTheNextDig) {
    SDL_setenv("SDL_DISKAUDIOFILE", "/dev/full", 1);
    sound.emplace();
    std::string note;
    for (; note.empty(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) note = sound->checkDevice();
    EXPECT_THAT(note, testing::HasSubstr("lost"));

    SDL_setenv("SDL_DISKAUDIOFILE", (folder / "sound.raw").string().c_str(), 1);
    sound->begin(yard.model);
    EXPECT_EQ(sound->checkDevice(), "");
    EXPECT_NEAR(Spectrum(listenAfter(1)).strongest(30, 250), 3 * yard.machine().revs / (2 * kPi), 0.3);
}

TEST_F(DiskDriver, HissFollowsRelief) {
    const auto hissAfter = [&](double seconds, bool relieving) {
        const double level = Spectrum(listenAfter(seconds)).band(4500, 7000);
        EXPECT_EQ(yard.machine().relieving, relieving);
        return level;
    };
    yard.levers[kBoom] = 1;
    const double lifting = hissAfter(0.8, false), stalled = hissAfter(4, true);
    yard.levers[kBoom] = 0;
    const double released = hissAfter(1.5, false);
    EXPECT_GT(stalled, 5 * lifting);  // the engine works as hard in both
    EXPECT_GT(stalled, 5 * released);
}

TEST_F(DiskDriver, UnderLoadTheEngineIsLowerLouderAndRougher) {
    const Spectrum free(listenAfter(0.5));
    yard.levers[kBoom] = 1;
    const Spectrum loaded(listenAfter(0.8));
    const double high = free.strongest(30, 250), low = loaded.strongest(30, 250);
    EXPECT_LT(low, 0.98 * high);
    EXPECT_GT(loaded.at(low), 1.8 * free.at(high));
    EXPECT_GT(loaded.at(low / 2) / loaded.at(low), 1.4 * free.at(high / 2) / free.at(high));
}

TEST_F(DiskDriver, ItIsSilentBeforePlayInAPauseAndAtNoVolume) {
    EXPECT_EQ(peak(listen()), 0);
    const double playing = rms(listenAfter(0.1));
    EXPECT_GT(playing, 0.02);
    sound->hush();
    EXPECT_EQ(peak(listen()), 0);
    sound->setVolumes({.master = SoundVolumes{}.master / 2});
    EXPECT_NEAR(rms(listenAfter(0.1)) / playing, 0.25, 0.02);
    sound->setVolumes({.master = 0});
    EXPECT_EQ(peak(listen()), 0);
}

TEST_F(DiskDriver, ItLeavesTheGamepadsAloneAndTheyIt) {
    std::optional<Gamepads> pads(std::in_place);
    pads.reset();
    EXPECT_GT(rms(listenAfter(0.1)), 0.02);
    pads.emplace();
    sound.reset();
    EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO), 0U);
    EXPECT_EQ(SDL_WasInit(SDL_INIT_JOYSTICK | SDL_INIT_EVENTS), SDL_INIT_JOYSTICK | SDL_INIT_EVENTS);
}

TEST(NoDevice, PlayGoesOnWithANoteAndStillRumbles) {
    const ScratchFolder folder;
    SDL_setenv("SDL_DISKAUDIOFILE", (folder / "absent" / "sound.raw").string().c_str(), 1);
    for (const char* driver : {"no-such-driver", "disk"}) {
        SDL_setenv("SDL_AUDIODRIVER", driver, 1);
        Yard yard;
        Sound sound;
        EXPECT_THAT(sound.note(), testing::HasSubstr("no sound device"));
        sound.begin(yard.model);
        yard.levers[kLeftTrack] = yard.levers[kRightTrack] = 1;
        Rumble rumble;
        for (int k = 0; k < 60; ++k) rumble = sound.hear(yard.step(), 0);
        EXPECT_GT(rumble.low, 0.1);
    }
    EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO), 0U);
}

TEST_F(DiskDriver, AGamepadRumblesWithTravelAndRelief) {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1209/0x0001");
    Rumble motors;
    Gamepads pads;
    SDL_VirtualJoystickDesc pad{};
    pad.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    pad.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    pad.naxes = SDL_CONTROLLER_AXIS_MAX;
    pad.nbuttons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1;
    pad.vendor_id = 0x1209;
    pad.product_id = 0x0001;
    pad.name = "Shaking pad";
    pad.userdata = &motors;
    pad.Rumble = [](void* felt, Uint16 low, Uint16 high) {
        *static_cast<Rumble*>(felt) = {low / 65535.0, high / 65535.0};
        return 0;
    };
    const int device = SDL_JoystickAttachVirtualEx(&pad);
    ASSERT_GE(device, 0);
    PadState state;
    pads.read(state);
    SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)), 0, SDL_PRESSED);

    const auto feel = [&](double seconds) {
        sound->hear(yard.run(seconds), 0);
        const Rumble rumble = sound->hear(yard.step(), 0);
        pads.read(state);
        pads.rumble(rumble.low, rumble.high);
        return motors;
    };
    yard.levers[kLeftTrack] = yard.levers[kRightTrack] = 1;
    const Rumble travelling = feel(1);
    EXPECT_GT(travelling.low, std::max(0.15, travelling.high));
    yard.levers = {};
    yard.levers[kBoom] = 1;
    const Rumble stalled = feel(5);
    EXPECT_GT(stalled.high, 0.3);
    EXPECT_EQ(stalled.low, 0);
    yard.levers = {};
    const Rumble resting = feel(1.5);
    EXPECT_EQ(resting.low + resting.high, 0);
    SDL_JoystickDetachVirtual(device);
}

}  // namespace
}  // namespace berm
