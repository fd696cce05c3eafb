/** Names the setup run that a write joins, in the request and in its answer. */
export const SETUP_RUN_HEADER = 'X-Setup-Run-ID';
