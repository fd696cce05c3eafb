// Runs inside the server under test, through its `call` channel.
export function usage() {
  const { user, system } = process.cpuUsage();
  return { cpuMicroseconds: user + system, mebibytes: process.memoryUsage.rss() / 2 ** 20 };
}
