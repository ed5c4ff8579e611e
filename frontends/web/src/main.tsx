import { effect } from "@preact/signals";
import { render } from "preact";
import { startAsking } from "./lesson/asking";
import { startArrivals } from "./share/arrival";
import { startCue } from "./cue/playing";
import { App } from "./shell/App";
import { startCamera } from "./stage/camera";
import { startKeys } from "./stage/keys";
import { startSuitingViews } from "./state/opening";
import { theme } from "./state/preferences";
import { startSession } from "./state/session";
import "carom:math-font.css";
import "./styles/index.css";
import { language } from "./text/language";

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
});
startSession();
startSuitingViews();
startCamera();
startKeys();
startCue();
startAsking();
startArrivals();
render(<App />, document.getElementById("app") ?? document.body);
