import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../build/web-tests",
  reporter: "list",
  workers: 2,
  fullyParallel: true,
  // Only a hang should reach these, however busy the machine is.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions: {
      // The headless shell loads a page with half the work of the whole browser.
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell",
      args: ["--disable-gpu"],
    },
    viewport: { width: 1280, height: 800 },
    locale: "en-GB",
    contextOptions: { reducedMotion: "reduce" }, // scenes open paused, and the view does not glide
  },
});
