#include "measure/sampled/catalogue.hpp"

namespace carom {

const std::vector<Descriptor>& measurement_catalogue() {
  const auto with_name = [](Descriptor descriptor, const char* name) {
    descriptor.name = name;
    return descriptor;
  };
#define CAROM_DESCRIBE(name) with_name(describe::name(), #name),
  static const std::vector<Descriptor> all{CAROM_FOR_EACH_MEASUREMENT(CAROM_DESCRIBE)};
#undef CAROM_DESCRIBE
  return all;
}

const Descriptor* find_measurement(std::string_view name) {
  for (const Descriptor& measurement : measurement_catalogue()) {
    if (measurement.name == name) return &measurement;
  }
  return nullptr;
}

}  // namespace carom
