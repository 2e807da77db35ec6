// The real binary, and a real Chromium that looks at its pages.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

import axe from 'axe-core';
import { chromium } from 'playwright-core';

const BINARY = process.env.TICTACTOE ?? fileURLToPath(new URL('../../target/debug/tictactoe', import.meta.url));
/** A folder for a picture of each state, if one is wanted. */
const SCREENSHOTS = process.env.SCREENSHOTS;
/** If set, the page's files come from the source, so that a change to them needs no build. */
const FROM_SOURCE = process.env.FROM_SOURCE && fileURLToPath(new URL('../../src/view/web/page', import.meta.url));
/** How long to wait for something that should come at once, before calling it a hang. */
export const PATIENCE = Number(process.env.PATIENCE ?? 180_000);

export const DESKTOP = { name: 'desktop', viewport: { width: 1280, height: 800 } };
export const PHONE = { name: 'phone', viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** The first program on `PATH` that has one of these names. */
export const which = (...names) => process.env.PATH.split(delimiter)
  .flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);

const executablePath = process.env.CHROMIUM ?? which('chromium', 'chromium-browser', 'google-chrome');
assert(executablePath, 'no Chromium is on PATH; install it, or name it in CHROMIUM');
// Chromium takes a page that the harness serves for a public one, and would keep it from loopback.
const flags = ['--disable-gpu', '--disable-quic', ...(FROM_SOURCE ? ['--disable-features=LocalNetworkAccessChecks'] : [])];
const browser = await chromium.launch({ executablePath, args: flags });
after(() => browser.close());

/** Runs `tictactoe` in a folder of its own, or in that of the program `beside`, until the test ends. */
export function start(test, args, beside) {
  const home = beside?.home ?? mkdtempSync(join(tmpdir(), 'ttt'));
  const env = { HOME: home, XDG_STATE_HOME: home, XDG_RUNTIME_DIR: home };
  const child = spawn(BINARY, args.split(' '), { cwd: home, env });
  const exit = once(child, 'close');
  const printed = { stdout: '', stderr: '' };
  for (const name of Object.keys(printed)) child[name].on('data', (text) => (printed[name] += text));
  test.after(async () => {
    child.kill('SIGKILL');
    await exit;
    if (!beside) rmSync(home, { recursive: true, force: true });
  });
  /** Waits for `pattern`, and gives its first group. */
  async function prints(name, pattern) {
    const signal = AbortSignal.timeout(PATIENCE);
    while (!pattern.test(printed[name])) {
      await once(child[name], 'data', { signal }).catch(() => assert.fail(`no ${pattern} in ${JSON.stringify(printed)}`));
    }
    return pattern.exec(printed[name])[1];
  }
  return {
    home, child, exit, prints,
    link: (role) => (role ? prints('stderr', new RegExp(`^${role}: (.*)\n`, 'm')) : prints('stdout', /^(.*)\n/)),
    send: (command) => child.stdin.write(`${JSON.stringify(command)}\n`),
  };
}

/** Opens `link` in a browser of its own. */
export async function visit(test, link, { name, ...device } = DESKTOP) {
  const context = await browser.newContext({ ...device, reducedMotion: 'reduce' });
  const faults = [];
  context.setDefaultTimeout(PATIENCE);
  context.on('weberror', (error) => faults.push(error.error().stack));
  context.on('console', (message) => /Content Security|Trusted/i.test(message.text()) && faults.push(message.text()));
  context.on('request', (request) => new URL(request.url()).host === new URL(link).host || faults.push(request.url()));
  if (FROM_SOURCE) {
    await context.route(/\.(js|css)$|:\d+\/\?key=\w{32}(&|$)/, (route) => {
      const { pathname } = new URL(route.request().url());
      return route.fulfill({ path: join(FROM_SOURCE, pathname === '/' ? 'index.html' : pathname) });
    });
  }
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return Tab.open(context, link, name);
}

/** Plays `args` in the browser. */
export async function host(test, args, device) {
  const program = start(test, `--view web ${args}`.trim());
  return Object.assign(await visit(test, await program.link(), device), { program });
}

/** A page, used by the names that a screen reader gives its parts. */
class Tab {
  static async open(context, link, device) {
    const tab = Object.assign(new Tab(), { page: await context.newPage(), device });
    await tab.page.goto(link);
    return tab;
  }

  another() {
    return Tab.open(this.page.context(), this.page.url(), this.device);
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  cell(name) {
    return this.page.locator(`#grid button[aria-label^="${name}"]`);
  }

  /** Clicks or taps, once the control is on. */
  use(control) {
    return this.device === 'phone' ? control.tap() : control.click();
  }

  async press(...names) {
    for (const name of names) await this.use(this.button(name));
  }

  /** Presses a button of the dialog that is on top. */
  answer(name) {
    return this.use(this.page.locator('dialog[open]').getByRole('button', { name, exact: true }).last());
  }

  /** Chooses rows of Home and of the menus under it, by their first words. */
  async choose(...rows) {
    for (const row of rows) await this.use(this.page.locator('dialog[open] .menu').getByRole('button', { name: new RegExp(`^${row}`) }));
  }

  /** Sets a field of the dialog that is open. */
  async set(name, value) {
    const field = this.page.locator(`dialog[open] [name=${name}]:is(input, select)`);
    await (await field.evaluate((it) => it.matches('select')) ? field.selectOption(value) : field.fill(value));
  }

  /** Waits until the focus is on something that matches `selector`. */
  focuses(selector) {
    return this.page.locator(`${selector}:focus`).waitFor();
  }

  /** Plays each cell as soon as it is this page's move. */
  async play(cells) {
    for (const name of cells.split(' ')) {
      await this.page.locator('#board.playable').waitFor();
      await this.use(this.cell(`${name}, empty`));
      await this.cell(`${name}, empty`).waitFor({ state: 'detached' });
    }
  }

  /** Waits for `text` in the element of that id. */
  async shows(id, text) {
    const found = this.page.locator(`#${id}`);
    await found.filter({ hasText: text }).waitFor({ state: id === 'events' ? 'attached' : 'visible' }).catch(async () => {
      assert.fail(`#${id} has no ${text}, but: ${await found.textContent()}`);
    });
  }

  /** Checks this state for faults of layout and accessibility, in light and dark. */
  async inspect(state) {
    const { page } = this;
    await page.evaluate(axe.source);
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${state}-${this.device}-${colorScheme}.png`), fullPage: true });
      // The cells are all alike, and hundreds of them take seconds.
      const { violations } = await page.evaluate(() => globalThis.axe.run({ exclude: '#grid > :nth-child(n+3)' }, { preload: false, resultTypes: ['violations'] }));
      assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${state}, ${id}: ${node.html} ${node.failureSummary}`)), []);
    }
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert(width <= page.viewportSize().width, `${state} is ${width} pixels wide`);
  }
}

/** A way to `link` through a network that can be slow, or fail. */
export async function unreliable(test, link) {
  const url = new URL(link);
  const port = Number(url.port);
  const pairs = [];
  /** What is on its way, while it is being delayed. */
  let delayed = null;
  const pass = (step) => (delayed ? delayed.push(step) : step());
  const proxy = createServer((near) => {
    const pair = { near, far: connect(port, '127.0.0.1'), isDead: false };
    for (const [from, to] of [[near, pair.far], [pair.far, near]]) {
      from.on('error', () => {});
      from.on('data', (bytes) => pass(() => pair.isDead || to.write(bytes)));
      from.on('close', () => pass(() => pair.isDead || to.end()));
    }
    pairs.push(pair);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  test.after(() => {
    for (const end of pairs.flatMap(({ near, far }) => [near, far])) end.destroy();
    proxy.close();
  });
  url.port = proxy.address().port;
  /** Nothing passes any more, and neither end is told. New connections work. */
  const freeze = () => pairs.forEach((pair) => (pair.isDead = true));
  return {
    link: url.href,
    freeze,
    /** The browser is told, and the program is not. */
    cut() {
      freeze();
      for (const { near } of pairs) near.destroy();
    },
    /** Holds everything up, both ways, until `deliver`. */
    delay: () => (delayed = []),
    deliver() {
      for (const step of delayed) step();
      delayed = null;
    },
  };
}
