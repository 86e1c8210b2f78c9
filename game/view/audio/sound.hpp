#pragma once

#include "game/view/audio/synthesis.hpp"
#include "game/world/state.hpp"

#include <memory>

namespace vigil::view {

/// Plays cues, once a device is open.
class sound_board {
public:
    sound_board();
    ~sound_board();

    /// With no sound device it stays silent, and prints nothing.
    void open_device();
    bool muted() const { return muted_; }
    void set_muted(bool muted);
    /// From 0 to 100.
    void set_volume(int volume) { volume_ = static_cast<float>(volume) / 100; }

    /// `offset` is from the listener to the sound, in tiles.
    void play(cue which, vec2 offset = {}, float loudness = 1);
    /// Plays what happened in the world's last step, as the player would hear it.
    void hear(const world::state& world);

private:
    struct speakers;

    std::unique_ptr<speakers> speakers_;
    bool muted_ = false;
    float volume_ = 1;
};

} // namespace vigil::view
