// Writes the API's types from the built server's OpenAPI document, so that a changed DTO is a compile error here.
import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import openapiTypeScript, { astToString } from 'openapi-typescript';
import { AppModule } from '../../dist/app.module.js';
import { Clock } from '../../dist/platform/clock.js';
import { describeApi } from '../../dist/platform/http/openapi.js';
import { readSettings } from '../../dist/platform/settings.js';

const target = new URL('src/api/schema.generated.ts', import.meta.url);

// In preview mode Nest builds no provider, so no database is opened.
const app = await NestFactory.create(AppModule.forRoot(readSettings({}), new Clock()), {
  preview: true,
  logger: ['error'],
});
// The app's typed calls ask for JSON. With CSV beside it, every report would be typed as text too.
const document = JSON.stringify(describeApi(app), (key, value) => (key === 'text/csv' ? undefined : value));
const types = astToString(await openapiTypeScript(document, { defaultNonNullable: false }));

// A newer file would make the app's build look stale.
if (!existsSync(target) || readFileSync(target, 'utf8') !== types) writeFileSync(target, types);
