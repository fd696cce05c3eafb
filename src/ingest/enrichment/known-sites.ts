import { memoize } from '../memoize.js';

export interface KnownSite {
  name: string;
  channel: 'search' | 'social' | 'email' | 'ai' | 'referral';
}

// A host stands for its subdomains too, and the longest match wins. `google.*` is `google.com`, `google.de`,
// `google.co.uk` and so on, without their other subdomains. Android apps refer by their package name.
const SITES: Record<KnownSite['channel'], Record<string, string>> = {
  search: {
    Google: 'google.* com.google.android.googlequicksearchbox',
    Bing: 'bing.com com.microsoft.bing',
    DuckDuckGo: 'duckduckgo.com com.duckduckgo.mobile.android',
    Yahoo: 'yahoo.* search.yahoo.com search.yahoo.co.jp',
    Yandex: 'yandex.* ya.ru',
    Baidu: 'baidu.com',
    Ecosia: 'ecosia.org',
    'Brave Search': 'search.brave.com',
    Startpage: 'startpage.com',
    Qwant: 'qwant.com',
    Kagi: 'kagi.com',
    Mojeek: 'mojeek.com',
    Naver: 'search.naver.com',
    Daum: 'search.daum.net',
    Seznam: 'search.seznam.cz',
    Sogou: 'sogou.com',
    '360 Search': 'so.com',
    AOL: 'search.aol.com',
  },
  social: {
    Facebook: 'facebook.com fb.com fb.me messenger.com com.facebook.katana com.facebook.orca',
    Instagram: 'instagram.com com.instagram.android',
    Threads: 'threads.net threads.com',
    X: 'x.com twitter.com t.co com.twitter.android',
    Bluesky: 'bsky.app',
    Mastodon: 'mastodon.social mastodon.online mstdn.social fosstodon.org hachyderm.io',
    LinkedIn: 'linkedin.com lnkd.in com.linkedin.android',
    Reddit: 'reddit.com redd.it com.reddit.frontpage',
    'Hacker News': 'news.ycombinator.com',
    Lobsters: 'lobste.rs',
    'Product Hunt': 'producthunt.com',
    YouTube: 'youtube.com youtu.be com.google.android.youtube',
    TikTok: 'tiktok.com com.zhiliaoapp.musically',
    Pinterest: 'pinterest.* pinterest.com pin.it com.pinterest',
    Snapchat: 'snapchat.com',
    Twitch: 'twitch.tv',
    Tumblr: 'tumblr.com',
    Quora: 'quora.com',
    Discord: 'discord.com discordapp.com',
    Slack: 'slack.com com.slack',
    Telegram: 't.me telegram.org org.telegram.messenger',
    WhatsApp: 'whatsapp.com wa.me com.whatsapp',
    VK: 'vk.com vk.ru',
    Weibo: 'weibo.com weibo.cn',
    Zhihu: 'zhihu.com',
    Xing: 'xing.com',
  },
  email: {
    Gmail: 'mail.google.com com.google.android.gm',
    Outlook: 'outlook.live.com outlook.office.com outlook.office365.com outlook.com com.microsoft.office.outlook',
    'Yahoo Mail': 'mail.yahoo.com mail.yahoo.co.jp com.yahoo.mobile.client.android.mail',
    'Proton Mail': 'mail.proton.me ch.protonmail.android',
    Fastmail: 'app.fastmail.com',
    'Zoho Mail': 'mail.zoho.com mail.zoho.eu',
    'AOL Mail': 'mail.aol.com',
    'Yandex Mail': 'mail.yandex.ru mail.yandex.com',
    'Mail.ru': 'e.mail.ru',
    'QQ Mail': 'mail.qq.com',
    GMX: 'deref-gmx.net deref-gmx.com',
    'Web.de': 'deref-web.de',
  },
  ai: {
    ChatGPT: 'chatgpt.com chat.openai.com com.openai.chatgpt',
    Claude: 'claude.ai com.anthropic.claude',
    Perplexity: 'perplexity.ai ai.perplexity.app.android',
    Gemini: 'gemini.google.com',
    Copilot: 'copilot.microsoft.com copilot.com',
    DeepSeek: 'chat.deepseek.com',
    Grok: 'grok.com',
    'Le Chat': 'chat.mistral.ai',
    'Meta AI': 'meta.ai',
    Poe: 'poe.com',
  },
  referral: {
    GitHub: 'github.com',
    'Stack Overflow': 'stackoverflow.com',
    Wikipedia: 'wikipedia.org',
    'Google News': 'news.google.com',
  },
};

/** Where visitors go to pay or to sign in. Coming back from there says nothing about how they found the site. */
const DETOURS = new Set(
  `paypal.com checkout.stripe.com billing.stripe.com hooks.stripe.com buy.stripe.com klarna.com sofort.com adyen.com
  mollie.com checkout.paddle.com pay.google.com payments.amazon.com pay.amazon.com shop.app pay.shopify.com
  checkout.shopify.com afterpay.com affirm.com alipay.com braintreegateway.com cardinalcommerce.com worldpay.com
  accounts.google.com accounts.youtube.com appleid.apple.com login.microsoftonline.com login.live.com b2clogin.com
  auth0.com okta.com onelogin.com amazoncognito.com login.yahoo.com`.split(/\s+/),
);

const NATIONAL_HOST = /^(?:www\.|m\.)?([a-z]+)\.(?:com|(?:com?\.)?[a-z]{2})$/;

const byHost = new Map<string, KnownSite>();
const byName = new Map<string, KnownSite>();
for (const [channel, sites] of Object.entries(SITES)) {
  for (const [name, hosts] of Object.entries(sites)) {
    const site = { name, channel } as KnownSite;
    byName.set(name.toLowerCase(), site);
    for (const host of hosts.split(' ')) byHost.set(host, site);
  }
}

/** `a.b.example`, `b.example`, `example`. */
const withParents = (host: string): string[] => host.split('.').map((_, start, all) => all.slice(start).join('.'));

function siteAt(host: string): KnownSite | undefined {
  const listed = withParents(host).find((parent) => byHost.has(parent));
  return byHost.get(listed ?? host.replace(NATIONAL_HOST, '$1.*'));
}

export const lookUpHost = memoize(2000, (host) => ({
  site: siteAt(host),
  isDetour: withParents(host).some((parent) => DETOURS.has(parent)),
}));

/** The site that a lower-case `utm_source` means: `linkedin`, `twitter` or `chatgpt.com`. */
export function siteCalled(source: string): KnownSite | undefined {
  return byName.get(source) ?? lookUpHost(source.includes('.') ? source : `${source}.com`).site;
}
