import { effect } from "@preact/signals";
import { render } from "preact";
import { startArrivals } from "./share/arrival";
import { startCue } from "./cue/playing";
import { App } from "./shell/App";
import { startCamera } from "./stage/camera";
import { startKeys } from "./stage/keys";
import { theme } from "./state/preferences";
import { startFrames } from "./state/frames";
import "carom:math-font.css";
import "./styles/index.css";
import { language } from "./text/language";

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
});
startFrames();
startCamera();
startKeys();
startCue();
startArrivals();
render(<App />, document.getElementById("app") ?? document.body);
