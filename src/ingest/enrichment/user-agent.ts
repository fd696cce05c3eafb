import Bowser from 'bowser';
import { isbot } from 'isbot';
import { memoize } from '../memoize.js';

interface Software {
  isBot: boolean;
  device: string | null;
  browser: string | null;
  os: string | null;
}

/** Above any real user agent. It bounds the time that the libraries' patterns can take. */
const READ_LENGTH = 512;

// For a browser that it does not know, Bowser answers with a piece of the user agent, which must not be stored.
const KNOWN_BROWSERS = new Set(Object.values(Bowser.BROWSER_MAP));
const DEVICES = new Set(['desktop', 'mobile', 'tablet', 'tv']);
const SHORT_NAMES: Record<string, string> = {
  'Microsoft Edge': 'Edge',
  'Samsung Internet for Android': 'Samsung Internet',
};

function parse(userAgent: string): Software {
  const parser = Bowser.getParser(userAgent, true);
  const browser = parser.getBrowserName();
  const platform = parser.getPlatformType();
  return {
    isBot: isbot(userAgent),
    device: DEVICES.has(platform) ? platform : null,
    browser: KNOWN_BROWSERS.has(browser) ? (SHORT_NAMES[browser] ?? browser) : null,
    os: parser.getOSName() || null,
  };
}

const UNKNOWN: Software = { isBot: false, device: null, browser: null, os: null };
const parseOnce = memoize(5000, parse);

export function softwareOf(userAgent: string | undefined): Software {
  return userAgent ? parseOnce(userAgent.slice(0, READ_LENGTH)) : UNKNOWN;
}
