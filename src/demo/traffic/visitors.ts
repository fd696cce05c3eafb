import { Random, type Weighted } from './random.js';

export interface Visitor {
  address: string;
  userAgent: string;
  acceptLanguage: string;
  currency: string;
  onPhone: boolean;
}

// Each country with the start of a large provider's range.
const HOMES: Weighted<{ ipv4: string; ipv6?: string; language: string; currency: string }> = [
  [30, { ipv4: '73.0', ipv6: '2601:600', language: 'en-US,en;q=0.9', currency: 'USD' }],
  [18, { ipv4: '84.128', ipv6: '2003:c0', language: 'de-DE,de;q=0.9,en;q=0.8', currency: 'EUR' }],
  [11, { ipv4: '86.128', language: 'en-GB,en;q=0.9', currency: 'GBP' }],
  [8, { ipv4: '90.0', ipv6: '2a01:cb00', language: 'fr-FR,fr;q=0.9', currency: 'EUR' }],
  [7, { ipv4: '49.32', language: 'en-IN,hi;q=0.8', currency: 'USD' }],
  [5, { ipv4: '77.160', language: 'nl-NL,nl;q=0.9,en;q=0.8', currency: 'EUR' }],
  [4, { ipv4: '99.224', language: 'en-CA,fr;q=0.7', currency: 'USD' }],
  [4, { ipv4: '179.208', language: 'pt-BR,pt;q=0.9', currency: 'USD' }],
  [3, { ipv4: '83.32', language: 'es-ES,es;q=0.9', currency: 'EUR' }],
  [3, { ipv4: '79.0', language: 'it-IT,it;q=0.9', currency: 'EUR' }],
  [3, { ipv4: '126.0', language: 'ja,en;q=0.7', currency: 'USD' }],
  [2, { ipv4: '1.120', language: 'en-AU,en;q=0.9', currency: 'USD' }],
  [2, { ipv4: '83.0', language: 'pl-PL,pl;q=0.9', currency: 'EUR' }],
];

const WINDOWS = 'Windows NT 10.0; Win64; x64';
const MAC = 'Macintosh; Intel Mac OS X 10_15_7';

// `age` is how many releases a browser is behind.
const chrome = (system: string, age: number, mobile = ''): string =>
  `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${142 - age}.0.0.0 ${mobile}Safari/537.36`;
const firefox = (system: string, age: number): string =>
  `Mozilla/5.0 (${system}; rv:${144 - age}.0) Gecko/20100101 Firefox/${144 - age}.0`;
const webKit = (system: string, rest: string): string =>
  `Mozilla/5.0 (${system}) AppleWebKit/605.1.15 (KHTML, like Gecko) ${rest}`;
const iosVersion = (age: number): string => `${18 - Math.floor(age / 7)}.${6 - (age % 7)}`;
const ios = (device: string, age: number, rest = `Version/${iosVersion(age)} Mobile/15E148 Safari/604.1`): string =>
  webKit(`${device} OS ${iosVersion(age).replace('.', '_')} like Mac OS X`, rest);

const USER_AGENTS: Weighted<(age: number) => string> = [
  [24, (age) => chrome('Linux; Android 10; K', age, 'Mobile ')],
  [22, (age) => chrome(WINDOWS, age)],
  [20, (age) => ios('iPhone; CPU iPhone', age)],
  [7, (age) => chrome(MAC, age)],
  [6, (age) => `${chrome(WINDOWS, age)} Edg/${142 - age}.0.0.0`],
  [5, (age) => webKit(MAC, `Version/${iosVersion(age)} Safari/605.1.15`)],
  [4, (age) => firefox(WINDOWS, age)],
  [3, (age) => chrome('Linux; Android 10; K', age, 'Mobile ').replace('Chrome/', 'SamsungBrowser/28.0 Chrome/')],
  [3, (age) => ios('iPhone; CPU iPhone', age, `Mobile/15E148 Instagram ${400 - age}.0.0.28.75 (iPhone15,2; en_US)`)],
  [2, (age) => ios('iPad; CPU', age)],
  [2, (age) => firefox('X11; Linux x86_64', age)],
  [2, (age) => chrome('Linux; Android 10; K', age)],
];

/** The same number always gives the same visitor, so that none has to be remembered. */
export function visitorNumbered(number: number, seed: number): Visitor {
  const random = new Random(seed, number);
  const home = random.weighted(HOMES);
  const [first, second] = home.ipv4.split('.').map(Number) as [number, number];
  const group = (): string => (1 + random.below(0xffff)).toString(16);
  const userAgent = random.weighted(USER_AGENTS)(random.zipf(20));
  return {
    address:
      home.ipv6 && random.chance(0.3)
        ? `${home.ipv6}:${group()}:${group()}::${group()}`
        : `${first}.${second + random.below(8)}.${random.below(256)}.${1 + random.below(254)}`,
    userAgent,
    acceptLanguage: home.language,
    currency: home.currency,
    onPhone: userAgent.includes('Mobile') && !userAgent.includes('iPad'),
  };
}
