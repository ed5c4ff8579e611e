// carom._core: the library as Python sees it. The package around it adds the idiom; _core.pyi has the types.
#include "module.hpp"

#include <system_error>

#include "carom/batch.hpp"
#include "carom/version.hpp"

namespace carom::python {
namespace {

void raise_as(const char* name, const std::exception& error) {
  const nb::object type = nb::module_::import_("carom._errors").attr(name);
  PyErr_SetObject(type.ptr(), to_str(error.what()).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise_as("InputError", error);
  } catch (const std::length_error& error) {
    raise_as("InputError", error);
  } catch (const CannotGoOn& error) {
    raise_as("CannotGoOn", error);
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), to_str(error.what())).ptr());
  }
}

}  // namespace
}  // namespace carom::python

NB_MODULE(_core, module) {
  using namespace carom::python;
  nb::set_leak_warnings(false);  // a daemon thread keeps its simulation to the end
  nb::register_exception_translator(translate);
  module.attr("version") = to_str(carom::version);
  bind_scenes(module);
  nb::class_<Session> session(module, "Session");
  bind_session(session);
  bind_state(session);
  bind_running(module, session);
  bind_pictures(module, session);
  bind_batches(module);
}
