// The two other engines, through WebDriver, since Playwright drives only its own builds of them.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { Builder, By, until } from 'selenium-webdriver';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

import { PATIENCE, start, which } from './harness.js';

const missing = ['firefox-esr', 'geckodriver', 'WebKitWebDriver', 'Xvfb'].filter((name) => !which(name));
const skip = !process.env.CI && missing.length > 0 && `not installed: ${missing.join(', ')}`;

/** Starts a browser through `driver`, until the test ends. */
async function launch(t, driver, capabilities, env) {
  const port = await findFreePort();
  const service = new DriverService(which(driver), { port, args: [`--port=${port}`], loopback: true, env: { ...process.env, ...env } });
  const session = new Builder().usingServer(await service.start(PATIENCE)).withCapabilities(capabilities).build();
  t.after(() => session.quit().finally(() => service.kill()));
  return session;
}

function firefox(t) {
  return launch(t, 'geckodriver', { browserName: 'firefox', 'moz:firefoxOptions': { binary: which('firefox-esr'), args: ['-headless'] } });
}

/** WebKitGTK has no headless mode. */
async function webkit(t) {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24'], { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const [display] = await once(screen.stdout, 'data', { signal: AbortSignal.timeout(PATIENCE) });
    return await launch(t, 'WebKitWebDriver', { browserName: 'MiniBrowser' }, { DISPLAY: `:${display}`.trim() });
  } finally {
    t.after(() => screen.kill());
  }
}

const find = (browser, css) => browser.wait(until.elementLocated(By.css(css)), PATIENCE);

async function shows(browser, id, text) {
  const found = await find(browser, `#${id}`);
  // WebKit's driver gives no text for an element that clips its overflow.
  await browser.wait(async () => (await found.getProperty('innerText')).includes(text), PATIENCE, `#${id} has no ${text}`);
}

async function play(browser, name) {
  const cell = await find(browser, `#board.playable button[aria-label^="${name}, empty"]`);
  await cell.click();
  await find(browser, `#grid button:is([aria-label^="${name}, Black"], [aria-label^="${name}, White"])`);
}

test('Firefox and WebKitGTK play each other at renju, and review the game', { skip }, async (t) => {
  const program = start(t, '--view web --preset renju --x remote --invite');
  const [black, white] = [await firefox(t), await webkit(t)];
  await black.get(await program.link());
  await white.get(await program.link('guest'));

  for (const [n, cell] of 'h8 h9 i8 i9 j8 j9 k8 g8 l8'.split(' ').entries()) await play(n % 2 ? white : black, cell);
  await shows(black, 'headline', 'You won');
  await shows(white, 'headline', 'Black won');
  for (const [name, browser] of Object.entries({ firefox: black, webkit: white })) {
    await (await find(browser, '#to-review')).click();
    await shows(browser, 'judged', 'accuracy');
    if (process.env.SCREENSHOTS) writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), await browser.takeScreenshot(), 'base64');
  }
});
