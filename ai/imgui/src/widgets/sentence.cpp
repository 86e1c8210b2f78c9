#include <vigil/ui/detail/sentence.hpp>

#include <algorithm>

namespace vigil::ui {
namespace {

/// Sets words one after another from the cursor, and starts a new line where the next would not fit.
class word_setter {
public:
    explicit word_setter(face typeface) : typeface_(typeface) {}

    void add(std::string_view words, colour ink) {
        while (!words.empty()) {
            const std::string_view word = words.substr(0, std::min(words.find(' '), words.size() - 1) + 1);
            words.remove_prefix(word.size());
            if (pen_.x > 0 && pen_.x + measure(word.substr(0, word.find(' ')), typeface_).x > width_) {
                pen_ = {0, pen_.y + measure({}, typeface_).y};
            }
            draw_text(*ImGui::GetWindowDrawList(), corner_ + pen_, fit_text(word, width_, typeface_), ink,
                      typeface_);
            pen_.x += measure(word, typeface_).x;
        }
    }

    vec2 size() const { return {width_, pen_.y + measure({}, typeface_).y}; }

private:
    face typeface_;
    vec2 corner_ = from_imgui(ImGui::GetCursorScreenPos());
    float width_ = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    vec2 pen_;
};

} // namespace

void sentence_text(const ai::phrase& sentence, colour ink, face typeface) {
    word_setter setter(typeface);
    for (const auto& [role, words] : sentence.parts) {
        setter.add(words, role == ai::phrase::role::code    ? mix(theme::running, theme::text, 0.4F)
                          : role == ai::phrase::role::value ? theme::value
                                                            : ink);
    }
    ImGui::Dummy(to_imgui(setter.size()));
    name_widget("sentence " + sentence.plain(),
                {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())});
}

std::string plain_sentence(std::string sentence) {
    std::erase(sentence, '`');
    return sentence;
}

} // namespace vigil::ui
