// Every tolerance, margin and threshold of the library, each with its reason. A double has 53 bits, so one
// operation rounds by up to 2^-53 of its result; a float has 24.
#pragma once

namespace carom::tolerance {

// ---- Checking and building scenes ----

// ---- The rules of motion. Each of these decides bits of trajectories. ----

// ---- The fast engines. These only decide which pairs are tested, and so change no bit. ----

// ---- Measurements, files and pictures ----

// ---- Editing ----

}  // namespace carom::tolerance
