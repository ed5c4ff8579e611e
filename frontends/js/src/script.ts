// The one bundle, carom.js. It neither imports nor exports, so it runs from a plain script tag as well as from
// index.js, and the package holds the engine once.
import * as carom from "./index.js";

Object.assign(globalThis, { carom });
