import { applyDecorators, SetMetadata, UseInterceptors } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import { Endpoint, type EndpointOptions } from '../platform/http/endpoint.decorator.js';
import { SETUP_RUN_HEADER } from '../platform/http/headers.js';
import { PREVIEWS_BY_DEFAULT, SetupWriteInterceptor } from './recording/setup-write.interceptor.js';

interface SetupWriteOptions extends Omit<EndpointOptions, 'access'> {
  /** The route's work is rolled back unless its body says `dryRun: false`. */
  previewsByDefault?: boolean;
}

/** Takes the place of `@Endpoint` on a route that writes items, and makes what it writes undoable. */
export function SetupWrite({
  previewsByDefault = false,
  errors = [],
  ...endpoint
}: SetupWriteOptions): MethodDecorator {
  const schema = { type: 'string', format: 'uuid' };
  return applyDecorators(
    Endpoint({
      ...endpoint,
      access: 'editor',
      errors: [...errors, 'project_frozen', 'run_not_found', 'run_undone'],
      headers: { [SETUP_RUN_HEADER]: { schema, description: 'The run that the write joined, if any.' } },
    }),
    ApiHeader({
      name: SETUP_RUN_HEADER,
      schema,
      required: false,
      description:
        "The run to join. Without it, a connection's write gets a run of its own and a person's is not recorded.",
    }),
    SetMetadata(PREVIEWS_BY_DEFAULT, previewsByDefault),
    UseInterceptors(SetupWriteInterceptor),
  );
}
