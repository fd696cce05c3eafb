import { createApp } from './create-app.js';
import { readSettings } from './platform/settings.js';
import { StartupError } from './platform/startup-error.js';

try {
  const settings = readSettings();
  const app = await createApp(settings);
  app.enableShutdownHooks();
  await app.listen(settings.port, settings.host);
  console.log(`Tallyback is ready.
  Web app     ${settings.publicUrl}/
  Swagger UI  ${settings.publicUrl}/api/docs
  MCP         ${settings.publicUrl}/mcp`);
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exit(1);
}
