import type { TestServer } from '../../test/support/server.js';

export const usageOf = (server: TestServer) => server.call('../bench/server-usage', 'usage');

/** The result of `work`, with the most memory that the server took meanwhile. */
export async function watchingMemory<Result>(server: TestServer, work: () => Promise<Result>) {
  let mebibytes = 0;
  const sample = async () => {
    const usage = await usageOf(server);
    mebibytes = Math.max(mebibytes, usage.mebibytes);
  };
  const timer = setInterval(sample, 200);
  const result = await work().finally(() => clearInterval(timer));
  await sample();
  return { ...result, mebibytes };
}
