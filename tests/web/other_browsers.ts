// Firefox and WebKit as Debian builds them, which Playwright cannot drive.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { launch } from "puppeteer-core";
import { Builder, By, Key } from "selenium-webdriver";
import { expect } from "./applet";

export interface Browser {
  open(address: string): Promise<unknown>;
  reload(): Promise<unknown>;
  click(selector: string): Promise<void>;
  // Replaces a field's text, and presses Enter.
  enter(selector: string, text: string): Promise<void>;
  evaluate(expression: string): Promise<unknown>;
  close(): Promise<void>;
}

export async function firefox(): Promise<Browser> {
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
  });
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  return {
    open: (address) => page.goto(address),
    reload: () => page.reload(),
    click: (selector) => page.click(selector),
    enter: async (selector, text) => {
      await page.focus(selector);
      await page.keyboard.type(text);
      await page.keyboard.press("Enter");
    },
    evaluate: (expression) => page.evaluate(expression),
    close: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function webkit(): Promise<Browser> {
  const port = await freePort();
  const address = `http://127.0.0.1:${port}`;
  const service = spawn(
    "xvfb-run",
    ["-a", "-s", "-screen 0 1400x1000x24", "WebKitWebDriver", `--port=${port}`],
    { detached: true, stdio: "ignore" },
  );
  const stop = (): void => void process.kill(-service.pid!);
  try {
    await expect
      .poll(() =>
        fetch(`${address}/status`).then(
          ({ ok }) => ok,
          () => false,
        ),
      )
      .toBe(true);
    const driver = await new Builder()
      .usingServer(address)
      .withCapabilities({ browserName: "MiniBrowser" })
      .build();
    await driver.manage().window().setRect({ width: 1300, height: 950 });
    return {
      open: (page) => driver.get(page),
      reload: () => driver.navigate().refresh(),
      click: (selector) => driver.findElement(By.css(selector)).click(),
      enter: async (selector, text) => {
        await driver.executeScript("document.querySelector(arguments[0]).focus()", selector);
        await driver.actions().sendKeys(text, Key.ENTER).perform();
      },
      evaluate: (expression) => driver.executeScript(`return ${expression}`),
      close: () => driver.quit().finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
