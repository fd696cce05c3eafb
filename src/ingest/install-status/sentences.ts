import type { DropReason } from '../drops.js';
import type { ProxyFault } from '../http/proxy-fault.js';
import type { WarningDto } from './install-status.dto.js';

/** The detail is empty where there were too many different ones to keep. */
export const DROP_SENTENCES: Record<DropReason, (detail: string) => string> = {
  invalid: (fault) => (fault ? `Events are malformed: ${fault}.` : 'Events are malformed in further ways.'),
  unknown_host: (host) =>
    host
      ? `Events arrive from ${host}, which is not among this project's domains. If it is yours, add it to them.`
      : "Events arrive from further hosts that are not among this project's domains.",
  bot: () => 'Events come from bots, headless browsers or scripts. To try the setup with one, send test events.',
  excluded_address: () => 'Events come from addresses that this project excludes.',
  excluded_path: (pattern) => `Events are on paths that this project excludes${pattern && ` by ${pattern}`}.`,
};

const CONSEQUENCE = 'so all visitors with the same browser count as one';

/** Short enough for a tool's result, which would cut the fix off a longer one. */
export function proxyWarning(fault: ProxyFault): WarningDto {
  if (fault === 'no_header') {
    const fix = 'Make it send one; in nginx: proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;';
    const message = `Events arrive through a proxy that sends no X-Forwarded-For, ${CONSEQUENCE}. ${fix}`;
    return { code: 'proxy_hides_visitors', message };
  }
  const entry = fault === 'public' ? "the proxy's published ranges" : `its address (or ${fault})`;
  const fix = `Add ${entry} to TRUST_PROXY, a list with commas, and restart the server.`;
  const message = `Events arrive through a proxy that is not in TRUST_PROXY, ${CONSEQUENCE}. ${fix}`;
  return { code: 'untrusted_proxy', message };
}
