#include <new>

#include "carom/picture.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace carom {

std::string to_png(const Image& image) {
  if (image.rgb.empty() || image.rgb.size() != 3 * std::uint64_t(image.width) * image.height ||
      image.width > longest_picture_side || image.height > longest_picture_side) {
    refuse({"image_size_mismatch", "the image's width and height do not fit its pixels, or a PNG."});
  }
  std::string bytes;
  const auto keep = [](void* place, void* data, int size) {
    static_cast<std::string*>(place)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(keep, &bytes, int(image.width), int(image.height), 3, image.rgb.data(), 0) ==
      0) {
    throw std::bad_alloc();
  }
  return bytes;
}

}  // namespace carom
