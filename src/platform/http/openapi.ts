import { type INestApplication, Injectable } from '@nestjs/common';
import { DocumentBuilder, getSchemaPath, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { VERSION } from '../version.js';
import type { Access } from './endpoint.decorator.js';
import { ProblemDto } from './problem.dto.js';
import { Problem, type ProblemCode, PROBLEMS } from './problem.js';

type PathItem = OpenAPIObject['paths'][string];

export type Operation = NonNullable<PathItem['get']> & {
  'x-access'?: Access;
  'x-errors'?: ProblemCode[];
  [extension: `x-${string}`]: unknown;
};

export interface Route {
  method: string;
  /** As OpenAPI spells it: `/api/projects/{projectId}`. */
  path: string;
  operation: Operation;
}

const INTRODUCTION = `
Sign in with **POST /api/auth/login**, and the browser sends the session cookie with every later call.
Agents send an API key or an OAuth token as \`Authorization: Bearer\`.

To try an undo: start a setup run, pass its id as \`X-Setup-Run-ID\` with a few writes, edit something without the
header, then call the run's \`undo\`. It only previews until you send \`dryRun: false\`.`;

/** Hands the document to providers. It is made on first use, which must come after the bootstrap. */
@Injectable()
export class ApiDocument {
  make!: () => OpenAPIObject;
  private made?: OpenAPIObject;

  get value(): OpenAPIObject {
    return (this.made ??= this.make());
  }
}

export function listRoutes(document: OpenAPIObject): Route[] {
  return Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item as Record<string, Operation>).map(([method, operation]) => ({
      method: method.toUpperCase(),
      path,
      operation,
    })),
  );
}

export function describeApi(app: INestApplication): OpenAPIObject {
  const config = new DocumentBuilder()
    .setTitle('Tallyback')
    .setDescription(INTRODUCTION.trim())
    .setVersion(VERSION)
    .addBearerAuth({ type: 'http', bearerFormat: 'API key or OAuth token' })
    .addCookieAuth('tallyback_session')
    .build();
  const document = SwaggerModule.createDocument(app, config, {
    operationIdFactory: (controller, method) => `${controller.replace(/Controller$/, '')}_${method}`,
  });
  for (const route of listRoutes(document)) {
    describePathIds(route);
    describeAccessAndErrors(route);
  }
  return document;
}

export function serveOpenApi(app: INestApplication): void {
  const document = app.get(ApiDocument);
  document.make = () => describeApi(app);
  SwaggerModule.setup('api/docs', app, () => document.value, {
    jsonDocumentUrl: 'api/openapi.json',
    raw: ['json'],
    customSiteTitle: 'Tallyback API',
    swaggerOptions: { validatorUrl: null, tryItOutEnabled: true, defaultModelsExpandDepth: 0 },
  });
}

/** Guards read `:projectId`, so most handlers never name it and Swagger would not see it. */
function describePathIds({ path, operation }: Route): void {
  const ids = [...path.matchAll(/\{(id|\w+Id)\}/g)].map((match) => match[1] as string);
  const others = (operation.parameters ?? []).filter(
    (parameter) => !('in' in parameter && parameter.in === 'path' && ids.includes(parameter.name)),
  );
  const schema = { type: 'string', format: 'uuid' };
  operation.parameters = [...ids.map((name) => ({ name, in: 'path' as const, required: true, schema })), ...others];
}

function describeAccessAndErrors({ path, operation }: Route): void {
  const codes = new Set(operation['x-errors']);
  delete operation['x-errors'];
  const hasQuery = operation.parameters?.some((parameter) => 'in' in parameter && parameter.in === 'query');
  if (operation.requestBody ?? hasQuery) codes.add('invalid_input');
  if (path.includes('{')) codes.add('not_found');
  if (operation['x-access'] !== 'public') {
    codes.add('unauthenticated').add('forbidden');
    operation.security = [{ cookie: [] }, { bearer: [] }];
  }

  for (const status of new Set([...codes].map((code) => PROBLEMS[code][0]))) {
    const sharing = [...codes].filter((code) => PROBLEMS[code][0] === status);
    const examples = sharing.map(
      (code) => [code, { value: new Problem(code, 'What to do about it.').toJSON() }] as const,
    );
    operation.responses[status] = {
      description: sharing.map((code) => `\`${code}\`: ${PROBLEMS[code][1]}.`).join(' '),
      content: {
        'application/problem+json': {
          schema: { $ref: getSchemaPath(ProblemDto) },
          examples: Object.fromEntries(examples),
        },
      },
    };
  }
}
