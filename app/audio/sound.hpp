// Plays a site's sound through SDL.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "app/audio/ear.hpp"
#include "app/audio/volumes.hpp"
#include "physics/world/weather.hpp"

namespace berm {

struct Model;
struct Snapshot;

// SDL counts its subsystems without a lock, so make and destroy this while no other thread starts or stops one.
class Sound {
public:
    // With no sound device, all goes on in silence.
    explicit Sound(SoundVolumes volumes = {});
    ~Sound();
    Sound(const Sound&) = delete;
    Sound& operator=(const Sound&) = delete;

    // For the user, on why there is no sound; empty if there is.
    const std::string& note() const;

    // From one thread, now and then. If the device has been lost, it tries the default one, once for each begin().
    // Returns a line for the user if that has just left no sound.
    std::string checkDevice();

    // From any thread. Until it is told otherwise, the ear is in the seat's cab.
    void setVolumes(SoundVolumes volumes);
    void setWeather(const Weather& weather);
    void listenFrom(const Ear& ear);

    // From one thread at a time. Call begin() before the first snapshot of each run, and hear() after each step.
    // The sound of the last step goes on until the next, or until hush() fades it out.
    void begin(std::shared_ptr<const Model> model);
    Rumble hear(const Snapshot& snapshot, std::size_t seat);
    void hush();

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
