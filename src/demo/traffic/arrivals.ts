import type { Random, Weighted } from './random.js';

export interface Arrival {
  referrer?: string;
  /** With its question mark. */
  query?: string;
  /** How much likelier than the average visitor someone who arrives this way is to buy. */
  intent: number;
}

const CAMPAIGNS = ['winter-sale', 'new-arrivals', 'free-shipping', 'gift-guide', 'back-in-stock'];
const BLOG_WORDS = ['gear', 'style', 'outdoor', 'slow', 'urban', 'mend', 'wander'];
const BLOG_KINDS = ['notes', 'journal', 'review', 'weekly', 'forum', 'guide'];

const from =
  (referrer: string, intent = 1) =>
  (): Arrival => ({ referrer, intent });

function campaign(source: string, medium: string, intent: number, referrer?: string): (random: Random) => Arrival {
  return (random) => {
    const name = CAMPAIGNS[random.zipf(CAMPAIGNS.length)];
    const detail = medium === 'cpc' ? `utm_term=${random.pick(['wool+socks', 'trail+shoes'])}` : 'utm_content=hero';
    return { referrer, query: `?utm_source=${source}&utm_medium=${medium}&utm_campaign=${name}&${detail}`, intent };
  };
}

function otherSite(random: Random): Arrival {
  const rank = random.zipf(BLOG_WORDS.length * BLOG_KINDS.length);
  const name = `${BLOG_WORDS[rank % BLOG_WORDS.length]}-${BLOG_KINDS[rank % BLOG_KINDS.length]}`;
  return { referrer: `https://${name}.example/`, intent: 0.8 };
}

export const DIRECT: Arrival = { intent: 1.3 };

export const ARRIVALS: Weighted<(random: Random) => Arrival> = [
  [24, () => DIRECT],
  [28, from('https://www.google.com/')],
  [3, from('https://www.bing.com/')],
  [3, from('https://duckduckgo.com/')],
  [5, from('https://l.instagram.com/', 0.5)],
  [2, from('https://www.reddit.com/', 0.4)],
  [2, from('https://www.pinterest.com/', 0.6)],
  [1, from('https://www.youtube.com/', 0.6)],
  [3, from('https://chatgpt.com/', 1.4)],
  [1, from('https://www.perplexity.ai/', 1.4)],
  [1, from('android-app://com.google.android.gm/', 1.5)],
  [7, campaign('newsletter', 'email', 1.8)],
  [7, campaign('google-ads', 'cpc', 1.2, 'https://www.google.com/')],
  [4, campaign('facebook', 'paid-social', 0.6, 'https://m.facebook.com/')],
  [9, otherSite],
];
