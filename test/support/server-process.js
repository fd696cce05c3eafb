// The built server with a movable clock, and a channel through which a test can call its providers.
import { createApp } from '../../dist/create-app.js';
import { MovableClock } from '../../dist/platform/clock.js';
import { readSettings } from '../../dist/platform/settings.js';
import { tuneForLoading } from '../../dist/platform/v8-tuning.js';

tuneForLoading();
const settings = readSettings();
const clock = new MovableClock();
if (process.env.TEST_NOW) clock.set(new Date(process.env.TEST_NOW));

const app = await createApp(settings, clock);
app.enableShutdownHooks();
await app.listen(settings.port, settings.host);

process.on('disconnect', () => process.kill(process.pid));
process.on('message', async ({ id, provider, method, args }) => {
  try {
    const [file, name] = provider.split('#');
    const module = await import(`../../dist/${file}.js`);
    process.send({ id, result: await (name ? app.get(module[name])[method](...args) : module[method](app, ...args)) });
  } catch (error) {
    process.send({ id, error: error.stack });
  }
});
process.send('ready');
