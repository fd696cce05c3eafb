import type { ErrorOut } from 'oidc-provider';

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** For requests that cannot be sent back, because the client or its return address is not to be trusted. */
export const errorPage = ({ error, error_description: description = '' }: ErrorOut): string => `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <meta name="color-scheme" content="light dark" />
  <title>Cannot connect · Tallyback</title>
  <main style="max-width: 30rem; margin: 15vh auto; padding: 0 1rem; font: 1rem/1.5 system-ui; overflow-wrap: anywhere">
    <h1>Tallyback cannot connect this assistant</h1>
    <p>Start again from the assistant. If that fails too, remove Tallyback from it and add it again.</p>
    <p><code>${escapeHtml(`${error}: ${description}`)}</code></p>
  </main>
</html>`;
