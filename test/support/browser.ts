import { execSync } from 'node:child_process';
import { type Browser, chromium } from 'playwright-core';

/** Chromium without its own windows, which costs a test far less. It has no back-forward cache or prerendering. */
export const LIGHT = 'chromium-headless-shell chromium';

// A test's page lives for seconds, which is too short for optimising its script to pay.
const THRIFTY = [
  '--disable-gpu',
  '--disable-software-rasterizer',
  '--js-flags=--no-maglev --no-turbofan --single-threaded-gc --min-semi-space-size=32',
];

/** The Chromium in CHROMIUM_PATH, or the first of `programs` on the PATH, kept from calling home. */
export function launchChromium(args: string[] = [], programs = 'chromium') {
  const executablePath = process.env.CHROMIUM_PATH ?? execSync(`which ${programs} | head -1`).toString().trim();
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  return chromium.launch({ executablePath, args: [...quiet, ...THRIFTY, ...args] });
}

/** One browser for the tests of a file. */
export function useBrowser(args?: string[], programs?: string) {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium(args, programs)));
  afterAll(() => browser?.close());
  return () => browser;
}
