import { execSync } from 'node:child_process';
import { type Browser, chromium } from 'playwright-core';

/** The Chromium in CHROMIUM_PATH or on the PATH, kept from calling home. */
export function launchChromium(args: string[] = []) {
  const executablePath = process.env.CHROMIUM_PATH ?? execSync('command -v chromium').toString().trim();
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  return chromium.launch({ executablePath, args: [...quiet, '--disable-gpu', ...args] });
}

/** One browser for the tests of a file. */
export function useBrowser(args?: string[]) {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium(args)));
  afterAll(() => browser?.close());
  return () => browser;
}
