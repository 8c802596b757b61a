#include "app/audio/sound.hpp"

#include <SDL.h>

#include <atomic>
#include <mutex>
#include <utility>

#include "app/audio/hearing.hpp"
#include "app/audio/synthesiser.hpp"

namespace berm {
namespace {

constexpr int kBufferFrames = 1024;  // 21 ms

// All that the callback touches. One thread posts cues and the callback takes them, with no lock between the two.
class Player {
public:
    // If the device has stalled, the cues are dropped.
    void post(const audio::Cues& cues) {
        if (posted_ - taken_ < queue_.size()) {
            queue_[posted_ % queue_.size()] = cues;
            ++posted_;
        }
        hushed_ = false;
    }

    void hush() { hushed_ = true; }

    void setVolumes(const SoundVolumes& volumes) {
        master_ = volumes.master;
        alarms_ = volumes.alarms;
    }

    static void fill(void* self, Uint8* bytes, int count) {
        static_cast<Player*>(self)->play({reinterpret_cast<std::int16_t*>(bytes), static_cast<std::size_t>(count) / 2});
    }

private:
    static_assert(std::atomic<double>::is_always_lock_free && std::atomic<std::size_t>::is_always_lock_free);

    void play(std::span<std::int16_t> samples) {
        for (const std::size_t posted = posted_; taken_ != posted; ++taken_) {
            synthesiser_.follow(queue_[taken_ % queue_.size()]);
        }
        synthesiser_.setVolumes({hushed_ ? 0 : master_.load(), alarms_});
        synthesiser_.render(samples);
    }

    audio::Synthesiser synthesiser_;
    std::array<audio::Cues, 32> queue_;
    std::atomic<std::size_t> posted_{0}, taken_{0};
    std::atomic<double> master_{0}, alarms_{0};
    std::atomic<bool> hushed_{true};
};

// SDL's audio subsystem and its default device, which SDL converts to if it must.
class Device {
public:
    explicit Device(Player& player) : player_(player) {
        // Ctrl-C must end the program, rather than become an event.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Berm");
        started_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
        if (!started_ || !open())
            note_ = std::string("There is no sound, because no sound device would open (") + SDL_GetError() + ").";
    }

    ~Device() {
        if (id_ != 0) SDL_CloseAudioDevice(id_);
        if (started_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }

    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    const std::string& note() const { return note_; }

    void allowRetry() { mayRetry_ = true; }

    // SDL stops a device that is unplugged, and opens no other.
    std::string check() {
        const bool lost = id_ != 0 && SDL_GetAudioDeviceStatus(id_) == SDL_AUDIO_STOPPED;
        if (lost) SDL_CloseAudioDevice(std::exchange(id_, 0));
        if (id_ == 0 && note_.empty() && mayRetry_.exchange(false)) open();
        return lost && id_ == 0 ? "The sound device was lost. Berm looks for it again when a dig begins." : "";
    }

private:
    bool open() {
        SDL_AudioSpec wanted{};
        wanted.freq = audio::kSampleRate;
        wanted.format = AUDIO_S16SYS;
        wanted.channels = 2;
        wanted.samples = kBufferFrames;
        wanted.callback = Player::fill;
        wanted.userdata = &player_;
        id_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
        if (id_ != 0) SDL_PauseAudioDevice(id_, 0);
        return id_ != 0;
    }

    Player& player_;
    std::atomic<bool> mayRetry_ = true;  // opening a device can hold up a frame, so it is not tried over and over
    bool started_ = false;
    SDL_AudioDeviceID id_ = 0;
    std::string note_;
};

}  // namespace

struct Sound::Inside {
    std::mutex mutex;  // over the listener. The callback never takes it
    audio::Listener listener;
    std::optional<audio::Acoustics> site;
    audio::Past past;
    Player player;
    Device device{player};
};

Sound::Sound(SoundVolumes volumes) : inside_(std::make_unique<Inside>()) {
    setVolumes(volumes);
}

Sound::~Sound() = default;

const std::string& Sound::note() const {
    return inside_->device.note();
}

std::string Sound::checkDevice() {
    return inside_->device.check();
}

void Sound::setVolumes(SoundVolumes volumes) {
    inside_->player.setVolumes(volumes);
}

void Sound::setWeather(const Weather& weather) {
    const std::lock_guard lock(inside_->mutex);
    inside_->listener.rain = weather.rain;
}

void Sound::listenFrom(const Ear& ear) {
    const std::lock_guard lock(inside_->mutex);
    inside_->listener.ear = ear;
}

void Sound::begin(std::shared_ptr<const Model> model) {
    hush();
    inside_->device.allowRetry();
    inside_->site.emplace(std::move(model));
    inside_->past = {};
}

Rumble Sound::hear(const Snapshot& snapshot, std::size_t seat) {
    std::unique_lock lock(inside_->mutex);
    audio::Listener listener = inside_->listener;
    lock.unlock();
    listener.seat = seat;
    const audio::Cues cues = audio::hear(inside_->site.value(), snapshot, listener, inside_->past);
    inside_->player.post(cues);
    return cues.rumble;
}

void Sound::hush() {
    inside_->player.hush();
}

}  // namespace berm
