#include "readers/encoding.hpp"

#include <locale>
#include <tensorbench/description.hpp>

namespace tensorbench::driver {

std::string decode_text(std::string_view bytes) {
  const bool little_endian = bytes.starts_with("\xFF\xFE");
  if (!little_endian && !bytes.starts_with("\xFE\xFF")) {
    return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  }
  std::u16string units;
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto second = static_cast<unsigned char>(bytes[i + 1]);
    units += static_cast<char16_t>(little_endian ? second << 8U | first : first << 8U | second);
  }
  using Converter = std::codecvt<char16_t, char8_t, std::mbstate_t>;
  std::u8string text(3 * units.size(), u8'\0');
  std::mbstate_t state{};
  const char16_t* read = nullptr;
  char8_t* written = nullptr;
  const auto outcome = std::use_facet<Converter>(std::locale::classic())
                           .out(state, units.data(), units.data() + units.size(), read, text.data(),
                                text.data() + text.size(), written);
  if (outcome == Converter::error) {
    throw UsageError("malformed UTF-16 at byte " + std::to_string(2 + 2 * (read - units.data())));
  }
  return {text.data(), written};
}

}  // namespace tensorbench::driver
