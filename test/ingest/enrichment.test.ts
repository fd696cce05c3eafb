import { countryOf } from '../../src/ingest/enrichment/country.js';
import { languageOf } from '../../src/ingest/enrichment/language.js';
import { referrerAt, trafficSourceOf } from '../../src/ingest/enrichment/traffic-source.js';
import { softwareOf } from '../../src/ingest/enrichment/user-agent.js';
import { scrubUrl } from '../../src/scrubbing/urls.js';

test.each([
  ['', null, undefined, 'direct'],
  ['', 'www.google.com', 'Google', 'search'],
  ['', 'www.google.co.uk', 'Google', 'search'],
  ['', 'de.search.yahoo.com', 'Yahoo', 'search'],
  ['', 'docs.google.com', 'docs.google.com', 'referral'],
  ['', 'google.example.org', 'google.example.org', 'referral'],
  ['', 'mail.google.com', 'Gmail', 'email'],
  ['', 'com.google.android.gm', 'Gmail', 'email'],
  ['', 'gemini.google.com', 'Gemini', 'ai'],
  ['', 'l.facebook.com', 'Facebook', 'social'],
  ['', 't.co', 'X', 'social'],
  ['', 'chat.co', 'chat.co', 'referral'],
  ['', 'www.blog.example', 'blog.example', 'referral'],
  ['', 'constructor', 'constructor', 'referral'],
  ['', 'www.paypal.com', undefined, 'direct'],
  ['', 'accounts.google.com', undefined, 'direct'],
  ['gclid=Cj0KCQ', 'www.google.com', 'Google', 'paid'],
  ['fbclid=IwAR2', 'l.facebook.com', 'Facebook', 'social'],
  ['utm_source=News', 'duckduckgo.com', 'news', 'search'],
  ['utm_source=news', null, 'news', 'referral'],
  ['utm_source=chatgpt.com', null, 'chatgpt.com', 'ai'],
  ['utm_source=twitter', null, 'twitter', 'social'],
  ['utm_source=weekly-newsletter', null, 'weekly-newsletter', 'email'],
  ['utm_source=shop&utm_medium=E-Mail', 'www.google.com', 'shop', 'email'],
  ['utm_source=facebook&utm_medium=paid_social', null, 'facebook', 'paid'],
  ['utm_source=google&utm_medium=cpc', null, 'google', 'paid'],
])('?%s from %s has the source %s and the channel %s', (query, host, source, channel) => {
  const page = scrubUrl(`https://example.com/?${query}`, { queryKeys: [], numberedPaths: [] })!;
  expect(trafficSourceOf(page, host ? referrerAt(host) : null)).toMatchObject({ source, channel });
});

const chromium = (system, rest) => `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) ${rest}`;
const iPhone = (rest) =>
  `Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) ${rest}`;

test.each([
  [chromium('Windows NT 10.0; Win64; x64', 'Chrome/131.0.0.0 Safari/537.36 Edg/131.0.0.0'), 'desktop Edge Windows'],
  [chromium('Linux; Android 10; CUBOT X30', 'Chrome/120.0.0.0 Mobile Safari/537.36'), 'mobile Chrome Android'],
  [chromium('Linux; Android 10; K', 'Chrome/131.0.0.0 Safari/537.36'), 'tablet Chrome Android'],
  [iPhone('Mobile/15E148 Instagram 334.0.4.32.98 (iPhone15,2; iOS 17_5; en_US)'), 'mobile Safari iOS'],
  [iPhone('Mobile/15E148 [FBAN/FBIOS;FBAV/470.0.0.38.109;FBDV/iPhone15,2]'), 'mobile Safari iOS'],
  [iPhone('Mobile/15E148 MicroMessenger/8.0.49(0x18003137) NetType/WIFI'), 'mobile WeChat iOS'],
])('%s is a person on %s', (userAgent, expected) => {
  const { isBot, device, browser, os } = softwareOf(userAgent);
  expect([isBot, `${device} ${browser} ${os}`]).toEqual([false, expected]);
});

test('no piece of an unknown user agent becomes the name of a browser', () => {
  expect(softwareOf('Janes-Own-Browser/1.0 (X11; Linux x86_64)')).toMatchObject({ browser: null, os: 'Linux' });
});

test.each([
  ['84.128.0.1', 'DE'],
  ['2001:4860:4860::8888', 'US'],
  ['10.0.0.1', null],
  ['203.0.113.5', null],
  ['2001:db8::1', null],
])('%s is in %s', (address, country) => expect(countryOf(address)).toBe(country));

test.each([
  ['de-CH,en;q=0.8', 'de'],
  ['FIL', 'fil'],
  ['*', null],
  ['nonsense', null],
  [undefined, null],
])('Accept-Language %s means %s', (header, language) => expect(languageOf(header)).toBe(language));
