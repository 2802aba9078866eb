#include "readers/encoding.hpp"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <memory>
#include <tensorbench/description.hpp>

namespace tensorbench::driver {

std::string decode_text(std::string_view bytes) {
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) {
    return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  }
  iconv_t opened = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw UsageError("it is UTF-16, which this system's iconv cannot convert; save it as UTF-8");
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);

  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  if (iconv(opened, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != EINVAL) {
    throw UsageError("malformed UTF-16 at byte " + std::to_string(bytes.size() - in_left));
  }
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace tensorbench::driver
